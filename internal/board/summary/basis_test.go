package summary_test

import (
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/summary"
)

func TestTheBasisCountsOnlyPromptsThatHaveTheFigure(t *testing.T) {
	table := tableOf(t, "higher", boardtest.Values{"FR": many(1), "NG": many(0, boardtest.Skipped)}, boardtest.Values{"FR": many(0)})
	expectAll(t, summary.Basis(table), "rests on up to 18 prompts from 2 countries", "borrows")
	table.Only("B")
	if got := summary.Basis(table); got != "This view rests on 12 prompts from 1 country." {
		t.Errorf("got %q", got)
	}
	if got := summary.Basis(boardtest.Table(table.Board.Frame, board.Filter{}, boardtest.Paper("C", map[string]float64{"all": 1}))); got != "" {
		t.Errorf("a paper's figures are given this version's prompts: %q", got)
	}
}
