package view

import (
	"fmt"
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
)

// FateOf says how an entry has left the board since the view's revision, and is "" for one that still stands.
func (v *View) FateOf(entry *board.Entry) catalog.Fate {
	for _, departure := range v.Departures {
		if departure.Entry.ID == entry.ID {
			return departure.Fate
		}
	}
	return ""
}

// MarkedName is an entry's name with its fate, for places that have no room for a tag.
func (v *View) MarkedName(entry *board.Entry) string {
	if fate := v.FateOf(entry); fate != "" {
		return entry.Name() + " (" + string(fate) + ")"
	}
	return entry.Name()
}

// ShownDepartures is the Departures that bear on the page. On most that is all of them, since every entry counts in
// the others' ranks and in what is pooled; a comparison shows two entries, and a sample one.
func (v *View) ShownDepartures() []catalog.Departure {
	var shown []string
	switch page := v.citedPage(); {
	case page == samplePage:
		shown = []string{v.Entry.ID}
	case page.reads(route.A):
		shown = []string{v.Link.Get(route.A), v.Link.Get(route.B)}
	default:
		return v.Departures
	}
	return lists.Filter(v.Departures, func(d catalog.Departure) bool { return slices.Contains(shown, d.Entry.ID) })
}

// DepartureNote says in a sentence that an entry has left, for a table that is taken away.
func DepartureNote(d catalog.Departure) string {
	return fmt.Sprintf("%s has since been %s, on %s (revision %d).", d.Entry.Name(), d.Fate, d.By.CreatedAt.Format("2 January 2006"), d.By.Number)
}
