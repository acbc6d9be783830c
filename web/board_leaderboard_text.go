package web

import (
	"path"

	"cultureboard/internal/board"
	"cultureboard/internal/export"
)

func leaderboardLaTeX(r *request) (reply, error) {
	return r.leaderboardAs("application/x-tex", export.Sheet.LaTeX)
}

func leaderboardMarkdown(r *request) (reply, error) {
	return r.leaderboardAs("text/markdown", export.Sheet.Markdown)
}

func (r *request) leaderboardAs(mediaType string, set func(export.Sheet) string) (reply, error) {
	scene, t, err := r.table(board.WideIntervals)
	if err != nil {
		return reply{}, err
	}
	sheet := export.Leaderboard(t, scene.BoardCitation().Address)
	return reply{contentType: mediaType + "; charset=utf-8", body: []byte(set(sheet)), filename: t.Board.Benchmark.ID + "-" + path.Base(r.link.Path)}, nil
}
