package web

import (
	"math"
	"path"
	"slices"
	"strconv"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/export"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// sheetFunc sets a page's table for a paper or a README.
type sheetFunc func(*request, *view.View) (export.Sheet, error)

func sheetAs(mediaType string, format func(export.Sheet) string, sheetOf sheetFunc) viewFunc {
	return func(r *request, v *view.View) (reply, error) {
		sheet, err := sheetOf(r, v)
		if err != nil {
			return reply{}, err
		}
		sheet.Notes = slices.Concat(v.TakedownNotes(), lists.Map(v.Departures, view.DepartureNote), sheet.Notes)
		name := v.Board.Benchmark.ID + "-" + path.Base(v.Link.Path)
		return reply{contentType: mediaType + "; charset=utf-8", body: []byte(format(sheet)), filename: name}, nil
	}
}

func leaderboardSheet(_ *request, v *view.View) (export.Sheet, error) {
	t, err := tableOf(v, board.WideIntervals)
	if err != nil {
		return export.Sheet{}, err
	}
	// Papers that fetch the table again refer to it by its label. That has never depended on the order, and for the
	// plain table not on the revision either.
	unordered := *v
	unordered.Page = nil
	cited := unordered.BoardCitation()
	sheet := export.Leaderboard(t, cited)
	if !v.Link.IsPinned() && cited.View == "" {
		sheet.Label = t.Board.Benchmark.ID
	}
	return sheet, nil
}

func gapSheet(_ *request, v *view.View) (export.Sheet, error) {
	t, err := tableOf(v, board.WideIntervals)
	if err != nil {
		return export.Sheet{}, err
	}
	return export.Gap(t, v.Citation()), nil
}

// sheetList by default fits on one page of a paper, with its caption and notes.
var sheetList = view.PageSize{Default: 15, Max: 200}

func failuresSheet(r *request, v *view.View) (export.Sheet, error) {
	index, err := r.index(v.Board)
	if err != nil {
		return export.Sheet{}, err
	}
	order, err := findings.ParseOrder(v.Link.Get(route.Sort))
	if err != nil {
		return export.Sheet{}, err
	}
	filter := v.FindingsFilter()
	start, end := v.Paging(math.MaxInt32, sheetList).Bounds()
	return export.Failures(index.List(filter, order, start, end), filter, order, start, citeSheet(v)), nil
}

func clichesSheet(r *request, v *view.View) (export.Sheet, error) {
	index, list, err := r.cliches(v)
	if err != nil {
		return export.Sheet{}, err
	}
	start, end := v.Paging(len(list.Rows), sheetList).Bounds()
	return export.Cliches(index, list, v.ClichesFilter(), start, end, citeSheet(v)), nil
}

// citeSheet cites some rows of a long list. Past the first page, the link must cut the list as the sheet does.
func citeSheet(v *view.View) export.Citation {
	cited := *v
	if paging := v.Paging(0, sheetList); paging.Page > 1 {
		cited.Link = v.Link.Respell(route.Limit, strconv.Itoa(paging.Limit))
	}
	return cited.Citation()
}
