package web

import (
	"bytes"
	"cmp"
	"io"
	"path"
	"strings"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/export"
	"cultureboard/internal/method"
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

// allRows is the limit of a table that is given whole unless the address asks for less.
const allRows = 100_000

// longList reads the paging of one of a board's long lists. A restricted benchmark's texts come only a page at a time,
// as on the site; its CSV files have none.
func (r *request) longList(b *board.Board, total int) (components.Paging, error) {
	return r.listPaging(total, !r.isAPI() || b.Benchmark.Restricted && !r.isCSV())
}

func (r *request) isCSV() bool { return r.isAPI() && strings.HasSuffix(r.link.Path, ".csv") }

// listPaging reads the paging of a list that only a CSV file gives whole by default. A capped one has short pages.
func (r *request) listPaging(total int, capped bool) (components.Paging, error) {
	const maxPageSize = 200
	limit := defaultPage
	if r.isCSV() {
		limit = allRows
	}
	paging, err := r.paging(total, limit)
	if err == nil && paging.Limit > maxPageSize && capped {
		paging.Limit = maxPageSize
	}
	return paging, err
}

const defaultPage = 50

// wholeTable is a table that is cut to a page only where the address asks for that.
func wholeTable[Row any](r *request, b *board.Board, rows []Row) (*tableDocument[Row], error) {
	paging, err := r.paging(len(rows), allRows)
	if err != nil {
		return nil, err
	}
	return pagedTable(b, paging, components.PageOf(paging, rows)), nil
}

// figureTable is a wholeTable of one figure.
func figureTable[Row any](r *request, scene *components.Scene, rows []Row) (*tableDocument[Row], error) {
	document, err := wholeTable(r, scene.Board, rows)
	if err != nil {
		return nil, err
	}
	return document.of(scene.Figure), nil
}

// of says which figure the rows hold.
func (d *tableDocument[Row]) of(figure *method.Figure) *tableDocument[Row] {
	d.Metric, d.Dimension, d.Better = figure.Metric.ID, figure.Dimension, string(figure.Better)
	if figure.Metric.Caveat != "" {
		d.Caveats = []string{figure.Metric.Caveat}
	}
	return d
}

func pagedTable[Row any](b *board.Board, paging components.Paging, rows []Row) *tableDocument[Row] {
	document := &tableDocument[Row]{provenance: provenanceOf(b), Total: paging.Total, Page: paging.Page, Limit: paging.Limit, Rows: append([]Row{}, rows...)}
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

func pagedList[Row any](subject string, paging components.Paging, rows []Row) *listDocument[Row] {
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

// valueOf is null in JSON, and a blank cell in CSV, where the figure does not exist.
func valueOf(e board.Estimate) *float64 { return orNull(e.Value, e.Exists) }

func intervalOf(e board.Estimate) (low, high *float64) {
	return orNull(e.Low, e.HasInterval), orNull(e.High, e.HasInterval)
}

func orNull[T any](value T, exists bool) *T {
	if !exists {
		return nil
	}
	return &value
}

// entryColumns names the entry that a row is about.
type entryColumns struct {
	Entry    string `json:"entry"`
	Model    string `json:"model"`
	Variant  string `json:"variant"`
	Evidence string `json:"evidence"`
}

func entryColumnsOf(entry *board.Entry) entryColumns {
	return entryColumns{Entry: entry.ID, Model: entry.Model, Variant: entry.Variant, Evidence: string(entry.Evidence)}
}

// figureColumns is a figure with its interval.
type figureColumns struct {
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

func figureColumnsOf(e board.Estimate) figureColumns {
	low, high := intervalOf(e)
	return figureColumns{Value: valueOf(e), Low: low, High: high}
}

// besideOf names the figure without which a table's own would mislead.
func besideOf(t *board.Table, e board.Estimate) map[string]float64 {
	if !e.Exists {
		return nil
	}
	return map[string]float64{t.Beside.Metric.ID: e.Value}
}
