package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/route"
)

func (r *request) indexedScene() (*components.Scene, *findings.Index, error) {
	scene, err := r.scene()
	if err != nil {
		return nil, nil, err
	}
	index, err := r.index(scene.Board)
	return scene, index, err
}

// failures is the one query behind the page, the JSON and the CSV.
func (r *request) failures() (scene *components.Scene, index *findings.Index, list components.Failures, err error) {
	if scene, index, err = r.indexedScene(); err != nil {
		return nil, nil, list, err
	}
	if list.Order, err = findings.ParseOrder(r.link.Get(route.Sort)); err != nil {
		return nil, nil, list, err
	}
	// The total is not known yet, so the page is cut from a list without end.
	if list.Paging, err = r.longList(scene.Board, 1<<31-1); err != nil {
		return nil, nil, list, err
	}
	start, end := list.Paging.Bounds()
	listing := index.List(scene.Findings(), list.Order, start, end)
	list.Rows, list.Paging.Total = listing.Rows, listing.Total
	return scene, index, list, nil
}

func failuresPage(r *request) (reply, error) {
	scene, index, list, err := r.failures()
	if err != nil {
		return reply{}, err
	}
	list.Counts, list.Comments = index.Counts(scene.Findings()), slices.DeleteFunc(index.Comments(scene.Findings()), func(c findings.Comment) bool {
		return r.snapshot.Hidden.Has(c.Entry.ID, c.Prompt.ID, c.Sample, benchmark.CommentPart(c.Text))
	})
	return r.page(components.FailuresPage(scene, list))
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

func failuresTable(r *request) (tabular, error) {
	scene, _, list, err := r.failures()
	if err != nil {
		return nil, err
	}
	rows := make([]failureRow, len(list.Rows))
	for i, row := range list.Rows {
		rows[i] = failureRow{
			Kind: row.Kind.ID, Dimension: row.Dimension, Descriptor: row.Text, Samples: row.Samples, Rate: row.Rate().Value, Chances: row.Chances, Entries: row.Entries,
		}
		if contrast := row.Contrast; contrast != nil {
			rows[i].LogOdds, rows[i].ShareHere, rows[i].ShareElsewhere = &contrast.Z, valueOf(contrast.Here), valueOf(contrast.Elsewhere)
			if contrast.Country != nil {
				rows[i].Country = contrast.Country.Code
			}
		}
	}
	document := pagedTable(scene.Board, list.Paging, rows)
	document.Caveats = findings.Caveats(list.Rows)
	return document, nil
}
