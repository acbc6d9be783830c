package web

import (
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/lists"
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
	// EverywhereLacks lists the counted countries that are not in that mean, since the entry has no figure there.
	EverywhereLacks []string `json:"everywhere_lacks,omitempty"`
}

// excerptRowWithCaveat is for CSV, which has nowhere else to put one.
type excerptRowWithCaveat struct {
	excerptRow
	Caveat string `json:"caveat"`
}

func modelTable(r *request) (reply, error) {
	span, err := r.modelSpan()
	if err != nil {
		return reply{}, err
	}
	model := span.Excerpts[0].Rows[0].Entry.Model
	return r.excerptsTable(strings.TrimSuffix("model-"+text.FileName(text.NameSlug(model)), "-"), span)
}

func countryTable(r *request) (reply, error) {
	code, span, err := r.countrySpan()
	if err != nil {
		return reply{}, err
	}
	return r.excerptsTable("country-"+code, span)
}

func (r *request) excerptsTable(subject string, span view.Span) (reply, error) {
	var rows []excerptRow
	for _, excerpt := range span.Excerpts {
		t := excerpt.Table
		for _, row := range excerpt.Rows {
			out := excerptRow{
				provenanceOf(t.Board), t.Figure.Metric.ID, t.Figure.Dimension, string(t.Figure.Better), t.Scope(),
				leaderboardRowOf(t, row), nil, nil,
			}
			if excerpt.Everywhere != nil {
				everywhere := excerpt.Everywhere.Row(row.Entry.ID)
				lacking := t.Board.ExtentOf(row.Entry, everywhere.Result, excerpt.Everywhere.Filter).Lacking
				out.Everywhere = valueOf(everywhere.All)
				out.EverywhereLacks = lists.Map(lacking, func(country *board.Country) string { return country.Code })
			}
			rows = append(rows, out)
		}
	}
	paging, err := view.ReadPaging(r.link, len(rows), wholeList)
	if err != nil {
		return reply{}, err
	}
	rows = view.PageOf(paging, rows)
	if span.Caveat != "" && r.isCSV() {
		warned := lists.Map(rows, func(row excerptRow) excerptRowWithCaveat { return excerptRowWithCaveat{row, span.Caveat} })
		return newTable(subject, paging, warned).reply(r)
	}
	r.departures = span.Departures()
	document := newTable(subject, paging, rows)
	document.addCaveat(span.Caveat)
	return document.reply(r)
}
