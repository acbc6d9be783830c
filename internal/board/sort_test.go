package board_test

import (
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

func TestSortingKeepsRanks(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": {0}, "NG": {0}}))
	entry := func(model string, north, south float64) *board.Entry {
		return boardtest.Entry(t, frame, model, boardtest.Values{"FR": {north}, "NG": {south}})
	}
	table := boardtest.Table(frame, board.Filter{}, entry("a", 0.5, 0.1), entry("B", 0.8, 0.7), entry("c", 0.2, 0.9))
	for by, want := range map[string]string{"rank": "B c a", "-value": "a c B", "model": "a B c", "north": "B a c", "south": "c B a", "gap": "c a B", "fit": "B c a"} {
		if err := table.Sort(by); err != nil || names(table.Ranked) != want || table.Row("B").Rank != 1 {
			t.Errorf("by %s: %s, %v; want %s", by, names(table.Ranked), err, want)
		}
	}
	if err := table.Sort("size"); benchmark.CodeOf(err) != benchmark.Invalid || !strings.Contains(err.Error(), "coverage") {
		t.Errorf("an unknown sort: %v", err)
	}
}
