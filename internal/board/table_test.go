package board_test

import (
	"slices"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

func TestMixedJudgesAreNamed(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(level(0)))
	a, b := boardtest.Entry(t, frame, "A", level(0)), boardtest.Entry(t, frame, "B", level(0))
	for judge, want := range map[string][]string{"judge_one": nil, "Judge two": {"Judge one", "Judge two"}} {
		a.Judge, b.Judge = "Judge one", judge
		if got := boardtest.Table(frame, board.Filter{}, a, b).Judges(); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
