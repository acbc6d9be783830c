package web

import (
	"bytes"
	"cmp"
	"io"
	"path"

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
	provenance
	Metric    string `json:"metric,omitempty"`
	Dimension string `json:"dimension,omitempty"`
	Better    string `json:"better,omitempty"`
	Total     int    `json:"total"`
	Page      int    `json:"page"`
	Limit     int    `json:"limit"`
	// Caveats must be read with the rows.
	Caveats []string `json:"caveats,omitempty"`
	// TextsAt says where a restricted benchmark's data can be had.
	TextsAt string `json:"texts_at,omitempty"`
	Rows    []Row  `json:"rows"`
}

// listDocument is a table that spans benchmarks, so each of its rows has its own provenance.
type listDocument[Row any] struct {
	Total int   `json:"total"`
	Page  int   `json:"page"`
	Limit int   `json:"limit"`
	Rows  []Row `json:"rows"`
	// subject starts the name of its file.
	subject string
}

// tabular is a tableDocument of any kind of row.
type tabular interface {
	json() (reply, error)
	csv(name string) (reply, error)
}

// tableFunc makes a table from the same query as its page.
type tableFunc func(*request) (tabular, error)

func (t tableFunc) asJSON(r *request) (reply, error) {
	document, err := t(r)
	if err != nil {
		return reply{}, err
	}
	return document.json()
}

func (t tableFunc) asCSV(r *request) (reply, error) {
	document, err := t(r)
	if err != nil {
		return reply{}, err
	}
	return document.csv(path.Base(r.link.Path))
}

// wholeTable is a table that is cut to a page only where the address asks for that.
func wholeTable[Row any](r *request, b *board.Board, rows []Row) (*tableDocument[Row], error) {
	paging, err := view.ReadPaging(r.link, len(rows), unlimitedRows)
	if err != nil {
		return nil, err
	}
	return pagedTable(b, paging, view.PageOf(paging, rows)), nil
}

// figureTable is a wholeTable of one figure.
func figureTable[Row any](r *request, v *view.View, rows []Row) (*tableDocument[Row], error) {
	document, err := wholeTable(r, v.Board, rows)
	if err != nil {
		return nil, err
	}
	return document.of(v.Figure), nil
}

// of says which figure the rows hold.
func (d *tableDocument[Row]) of(figure *method.Figure) *tableDocument[Row] {
	d.Metric, d.Dimension, d.Better = figure.Metric.ID, figure.Dimension, string(figure.Better)
	if figure.Metric.Caveat != "" {
		d.Caveats = []string{figure.Metric.Caveat}
	}
	return d
}

func pagedTable[Row any](b *board.Board, paging view.Paging, rows []Row) *tableDocument[Row] {
	document := &tableDocument[Row]{
		provenance: provenanceOf(b), Total: paging.Total, Page: paging.Page, Limit: paging.Limit,
		Rows: append([]Row{}, rows...),
	}
	if b.Benchmark.Restricted {
		document.TextsAt = cmp.Or(b.Benchmark.URL, "the benchmark's authors")
	}
	return document
}

func (d *tableDocument[Row]) json() (reply, error) { return jsonReply(d) }

func (d *tableDocument[Row]) csv(name string) (reply, error) {
	return csvReply(d.Benchmark+"-"+name, func(w io.Writer) error {
		if d.TextsAt != "" {
			return export.WriteRestrictedCSV(w, d.Rows, d.Notice, d.TextsAt)
		}
		return export.WriteCSV(w, d.Rows, d.Notice)
	})
}

func pagedList[Row any](subject string, paging view.Paging, rows []Row) *listDocument[Row] {
	return &listDocument[Row]{Total: paging.Total, Page: paging.Page, Limit: paging.Limit, Rows: append([]Row{}, rows...), subject: subject}
}

func (d *listDocument[Row]) json() (reply, error) { return jsonReply(d) }

func (d *listDocument[Row]) csv(name string) (reply, error) {
	return csvReply(d.subject+"-"+name, func(w io.Writer) error { return export.WriteCSV(w, d.Rows, "") })
}

func csvReply(filename string, write func(io.Writer) error) (reply, error) {
	var body bytes.Buffer
	err := write(&body)
	return reply{contentType: "text/csv; charset=utf-8", body: body.Bytes(), filename: filename}, err
}
