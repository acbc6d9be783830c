package web

import (
	"strings"

	"cultureboard/components"
	"cultureboard/internal/text"
)

// showingRow is a leaderboard's row on a page that spans benchmarks.
type showingRow struct {
	provenance
	Metric    string `json:"metric"`
	Dimension string `json:"dimension"`
	Better    string `json:"better"`
	Scope     string `json:"scope"`
	leaderboardRow
	// Everywhere is the figure over all countries, beside one country's.
	Everywhere *float64 `json:"everywhere,omitempty"`
}

func modelTable(r *request) (tabular, error) {
	showings, err := r.modelShowings()
	if err != nil {
		return nil, err
	}
	return r.showingsTable(strings.TrimSuffix("model-"+text.FileName(text.NameSlug(showings[0].Rows[0].Entry.Model)), "-"), showings)
}

func countryTable(r *request) (tabular, error) {
	code, showings, err := r.countryShowings()
	if err != nil {
		return nil, err
	}
	return r.showingsTable("country-"+code, showings)
}

func (r *request) showingsTable(subject string, showings []components.Showing) (tabular, error) {
	var rows []showingRow
	for _, showing := range showings {
		t := showing.Table
		for _, row := range showing.Rows {
			out := showingRow{provenanceOf(t.Board), t.Figure.Metric.ID, t.Figure.Dimension, string(t.Figure.Better), t.Scope(), leaderboardRowOf(t, row), nil}
			if showing.Everywhere != nil {
				out.Everywhere = valueOf(showing.Everywhere.Row(row.Entry.ID).All)
			}
			rows = append(rows, out)
		}
	}
	paging, err := r.paging(len(rows), allRows)
	if err != nil {
		return nil, err
	}
	return pagedList(subject, paging, components.PageOf(paging, rows)), nil
}
