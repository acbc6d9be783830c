package web

import (
	"path"

	"cultureboard/internal/board"
	"cultureboard/internal/export"
	"cultureboard/internal/lists"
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
		sheet.Notes = append(lists.Map(v.Departures, view.DepartureNote), sheet.Notes...)
		name := v.Board.Benchmark.ID + "-" + path.Base(v.Link.Path)
		return reply{contentType: mediaType + "; charset=utf-8", body: []byte(format(sheet)), filename: name}, nil
	}
}

func leaderboardSheet(_ *request, v *view.View) (export.Sheet, error) {
	t := v.Board.Table(v.Query, board.WideIntervals)
	if err := v.Narrow(t); err != nil {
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
	t := v.Board.Table(v.Query, board.WideIntervals)
	if err := v.Narrow(t); err != nil {
		return export.Sheet{}, err
	}
	return export.Gap(t, v.Citation()), nil
}
