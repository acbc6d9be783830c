package web

import (
	"path"

	"cultureboard/internal/board"
	"cultureboard/internal/export"
	"cultureboard/internal/view"
)

func leaderboardLaTeX(_ *request, v *view.View) (reply, error) {
	return leaderboardAs(v, "application/x-tex", export.Sheet.LaTeX)
}

func leaderboardMarkdown(_ *request, v *view.View) (reply, error) {
	return leaderboardAs(v, "text/markdown", export.Sheet.Markdown)
}

func leaderboardAs(v *view.View, mediaType string, set func(export.Sheet) string) (reply, error) {
	t, err := v.Table(board.WideIntervals)
	if err != nil {
		return reply{}, err
	}
	sheet := export.Leaderboard(t, v.BoardCitation().Address)
	name := t.Board.Benchmark.ID + "-" + path.Base(v.Link.Path)
	return reply{contentType: mediaType + "; charset=utf-8", body: []byte(set(sheet)), filename: name}, nil
}
