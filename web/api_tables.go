package web

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/export"
	"cultureboard/internal/method"
	"cultureboard/internal/view"
)

// provenance says which board a document comes from.
type provenance struct {
	Benchmark string `json:"benchmark"`
	Version   string `json:"version"`
	Revision  int    `json:"revision"`
	Demo      bool   `json:"demo"`
	Notice    string `json:"notice,omitempty"`
}

func provenanceOf(b *board.Board) provenance { return provenanceAt(b.Revision) }

func provenanceAt(revision benchmark.Revision) provenance {
	p := provenance{Benchmark: revision.BenchmarkID, Version: revision.Version, Revision: revision.Number, Demo: revision.Demo}
	if p.Demo {
		p.Notice = summary.MadeUp
	}
	return p
}

// tableDocument is a page's table as data.
type tableDocument[Row any] struct {
	// provenance is nil in a table that spans benchmarks, where each row has its own.
	*provenance
	Metric    string `json:"metric,omitempty"`
	Dimension string `json:"dimension,omitempty"`
	Better    string `json:"better,omitempty"`
	selection
	Total int `json:"total"`
	Page  int `json:"page"`
	Limit int `json:"limit"`
	// Caveats must be read with the rows.
	Caveats []string `json:"caveats,omitempty"`
	departureColumns
	// TextsAt says where a restricted benchmark's data can be had.
	TextsAt string `json:"texts_at,omitempty"`
	// Baseline is the leaderboard's, and is no row.
	Baseline *baselineDocument `json:"baseline,omitempty"`
	Rows     []Row             `json:"rows"`
	// subject starts the name of its CSV file.
	subject string
}

// newTable holds rows that are already cut to the page.
func newTable[Row any](subject string, paging view.Paging, rows []Row) *tableDocument[Row] {
	return &tableDocument[Row]{
		Total: paging.Total, Page: paging.Page, Limit: paging.Limit, Rows: append([]Row{}, rows...), subject: subject,
	}
}

// boardTable is a newTable about one board.
func boardTable[Row any](b *board.Board, paging view.Paging, rows []Row) *tableDocument[Row] {
	document := newTable(b.Revision.BenchmarkID, paging, rows)
	document.provenance = new(provenanceOf(b))
	if b.Benchmark.Restricted {
		document.TextsAt = cmp.Or(b.Benchmark.URL, "the benchmark's authors")
	}
	return document
}

// wholeTable is a boardTable that is cut to a page only where the address asks for that.
func wholeTable[Row any](v *view.View, rows []Row) *tableDocument[Row] {
	paging := v.Paging(len(rows), wholeList)
	return boardTable(v.Board, paging, view.PageOf(paging, rows))
}

// of says which figure the rows hold.
func (d *tableDocument[Row]) of(figure *method.Figure) *tableDocument[Row] {
	d.Metric, d.Dimension, d.Better = figure.Metric.ID, figure.Dimension, string(figure.Better)
	d.addCaveat(figure.Metric.Caveat)
	return d
}

func (d *tableDocument[Row]) addCaveat(caveat string) {
	if caveat != "" && !slices.Contains(d.Caveats, caveat) {
		d.Caveats = append(d.Caveats, caveat)
	}
}

// reply gives the table as CSV where the address asks for that, and otherwise as JSON.
func (d *tableDocument[Row]) reply(r *request) (reply, error) {
	if d.provenance != nil && d.Filters == nil {
		d.selection = pageSelection(r.view, d.Metric, d.Dimension)
	}
	if !r.isCSV() {
		d.addCaveat(r.contradiction)
		if r.view != nil {
			d.Caveats = slices.Concat(d.Caveats, r.view.TakedownNotes())
		}
		d.departureColumns = departureColumnsOf(r.departures)
		return jsonReply(d)
	}
	var source export.Source
	if d.provenance != nil {
		source = d.source(*d.provenance)
		source.TextsAt = d.TextsAt
	}
	var body bytes.Buffer
	err := export.WriteCSVFrom(&body, d.Rows, source)
	name := d.subject + "-" + path.Base(r.link.Path)
	return reply{contentType: csvType, body: body.Bytes(), filename: name}, err
}

const csvType = "text/csv; charset=utf-8"
