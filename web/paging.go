package web

import (
	"cultureboard/internal/board"
	"cultureboard/internal/view"
)

var (
	wholeList  = view.PageSize{Default: view.MaxLimit, Max: view.MaxLimit}
	pagedList  = view.PageSize{Default: 50, Max: view.MaxLimit}
	cappedList = view.PageSize{Default: 50, Max: 200}
	// sampleList is short because each sample may come from another scoring, whose texts must be read.
	sampleList = view.PageSize{Default: 12, Max: 48}
	// pictureList fills the rows of a grid of two, three or four columns.
	pictureList = view.PageSize{Default: 24, Max: 48}
)

// longList is the page size of a list that only a CSV file gives whole by default.
func (r *request) longList() view.PageSize {
	switch {
	case r.isCSV():
		return wholeList
	case r.isAPI():
		return pagedList
	}
	return cappedList
}

// textList is longList for a benchmark's texts. If it is restricted they come only a page at a time, as on the site;
// its CSV files have none.
func (r *request) textList(b *board.Board) view.PageSize {
	if b.Benchmark.Restricted && !r.isCSV() {
		return cappedList
	}
	return r.longList()
}
