package web

import (
	"cultureboard/internal/board"
	"cultureboard/internal/view"
)

const defaultPageSize = 50

// unlimitedRows is the limit of a table that is given whole unless the address asks for less.
const unlimitedRows = 100_000

// longList reads the paging of one of a board's long lists. A restricted benchmark's texts come only a page at a time,
// as on the site; its CSV files have none.
func (r *request) longList(b *board.Board, total int) (view.Paging, error) {
	return r.listPaging(total, !r.isAPI() || b.Benchmark.Restricted && !r.isCSV())
}

// listPaging reads the paging of a list that only a CSV file gives whole by default. A capped one has short pages.
func (r *request) listPaging(total int, capped bool) (view.Paging, error) {
	const maxPageSize = 200
	limit := defaultPageSize
	if r.isCSV() {
		limit = unlimitedRows
	}
	paging, err := view.ReadPaging(r.link, total, limit)
	if err == nil && paging.Limit > maxPageSize && capped {
		paging.Limit = maxPageSize
	}
	return paging, err
}

// samplesPerPage is small because each sample may come from another scoring, whose texts must be read.
const samplesPerPage, maxSamplesPerPage = 12, 48

func (r *request) samplePaging(total int) (view.Paging, error) {
	paging, err := view.ReadPaging(r.link, total, samplesPerPage)
	paging.Limit = min(paging.Limit, maxSamplesPerPage)
	return paging, err
}
