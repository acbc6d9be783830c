package web

import (
	"strings"

	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// excerptRow is a leaderboard's row on a page that spans benchmarks.
type excerptRow struct {
	provenance
	Metric    string `json:"metric"`
	Dimension string `json:"dimension"`
	Better    string `json:"better"`
	Scope     string `json:"scope"`
	leaderboardRow
	// Everywhere is the figure over all countries, beside one country's.
	Everywhere *float64 `json:"everywhere,omitempty"`
}

func modelTable(r *request) (reply, error) {
	excerpts, err := r.modelExcerpts()
	if err != nil {
		return reply{}, err
	}
	return r.excerptsTable(strings.TrimSuffix("model-"+text.FileName(text.NameSlug(excerpts[0].Rows[0].Entry.Model)), "-"), excerpts)
}

func countryTable(r *request) (reply, error) {
	code, excerpts, err := r.countryExcerpts()
	if err != nil {
		return reply{}, err
	}
	return r.excerptsTable("country-"+code, excerpts)
}

func (r *request) excerptsTable(subject string, excerpts []view.Excerpt) (reply, error) {
	var rows []excerptRow
	for _, excerpt := range excerpts {
		t := excerpt.Table
		for _, row := range excerpt.Rows {
			out := excerptRow{
				provenanceOf(t.Board), t.Figure.Metric.ID, t.Figure.Dimension, string(t.Figure.Better), t.Scope(),
				leaderboardRowOf(t, row), nil,
			}
			if excerpt.Everywhere != nil {
				out.Everywhere = valueOf(excerpt.Everywhere.Row(row.Entry.ID).All)
			}
			rows = append(rows, out)
		}
	}
	paging, err := view.ReadPaging(r.link, len(rows), wholeList)
	if err != nil {
		return reply{}, err
	}
	return newTable(subject, paging, view.PageOf(paging, rows)).reply(r)
}
