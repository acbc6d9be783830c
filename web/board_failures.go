package web

import (
	"math"
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// failureList is one page of a board's findings.
type failureList struct {
	index  *findings.Index
	order  findings.Order
	rows   []findings.Row
	paging view.Paging
}

// failures is the one query behind the page, the JSON and the CSV.
func (r *request) failures(v *view.View) (list failureList, err error) {
	if list.index, err = r.index(v.Board); err != nil {
		return list, err
	}
	if list.order, err = findings.ParseOrder(v.Link.Get(route.Sort)); err != nil {
		return list, err
	}
	// The total is not known yet, so the page is cut from a list without end.
	list.paging = v.Paging(math.MaxInt32, r.textList(v.Board))
	start, end := list.paging.Bounds()
	listing := list.index.List(v.FindingsFilter(), list.order, start, end)
	list.rows, list.paging.Total = listing.Rows, listing.Total
	return list, nil
}

func failuresPage(r *request, v *view.View) (reply, error) {
	list, err := r.failures(v)
	if err != nil {
		return reply{}, err
	}
	facts := components.FailuresFacts{
		Order: list.order, Rows: list.rows, Paging: list.paging,
		Counts: list.index.Counts(v.FindingsFilter()), ClickedFigure: v.ClickedFigure(),
	}
	facts.Comments = slices.DeleteFunc(list.index.Comments(v.FindingsFilter()), func(c findings.Comment) bool {
		return r.snapshot.Hidden.Has(c.Entry.ID, c.Prompt.ID, c.Sample, benchmark.CommentPart(c.Text))
	})
	if facts.ClickedFigure.Exists {
		facts.BesideNote = v.BesideNote(v.Entry)
	}
	return r.page(components.FailuresPage(v, facts))
}

type failureRow struct {
	Kind       string  `json:"kind"`
	Dimension  string  `json:"dimension"`
	Descriptor string  `json:"descriptor" export:"text"`
	Samples    int     `json:"samples"`
	Rate       float64 `json:"rate"`
	// Chances is the rate's denominator.
	Chances int `json:"chances"`
	Entries int `json:"entries"`
	// The rest is set in the distinctive order.
	LogOdds        *float64 `json:"log_odds,omitempty"`
	ShareHere      *float64 `json:"share_here,omitempty"`
	ShareElsewhere *float64 `json:"share_elsewhere,omitempty"`
	Country        string   `json:"country,omitempty"`
}

func failuresTable(r *request, v *view.View) (reply, error) {
	list, err := r.failures(v)
	if err != nil {
		return reply{}, err
	}
	rows := make([]failureRow, len(list.rows))
	for i, row := range list.rows {
		rows[i] = failureRow{
			Kind: row.Kind.ID, Dimension: row.Dimension, Descriptor: row.Text, Samples: row.Samples,
			Rate: row.Rate().Value, Chances: row.Chances, Entries: row.Entries,
		}
		if contrast := row.Contrast; contrast != nil {
			rows[i].LogOdds = &contrast.Z
			rows[i].ShareHere = valueOf(contrast.Here)
			rows[i].ShareElsewhere = valueOf(contrast.Elsewhere)
			if contrast.Country != nil {
				rows[i].Country = contrast.Country.Code
			}
		}
	}
	document := boardTable(v.Board, list.paging, rows)
	document.Caveats = findings.Caveats(list.rows)
	return document.reply(r)
}
