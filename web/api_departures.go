package web

import (
	"time"

	"cultureboard/internal/catalog"
	"cultureboard/internal/lists"
)

// departureColumns lists the entries of an earlier revision that today's board no longer has.
type departureColumns struct {
	Departed []departureRow `json:"departed,omitempty"`
}

type departureRow struct {
	entryColumns
	Fate string `json:"fate"`
	// Revision is the one that took it off.
	Revision int       `json:"revision"`
	At       time.Time `json:"at"`
	Reason   string    `json:"reason"`
}

func departureColumnsOf(departures []catalog.Departure) departureColumns {
	return departureColumns{lists.Map(departures, func(d catalog.Departure) departureRow {
		return departureRow{entryColumnsOf(d.Entry), string(d.Fate), d.By.Number, d.By.CreatedAt, d.Reason()}
	})}
}
