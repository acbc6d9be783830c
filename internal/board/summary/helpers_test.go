package summary_test

import (
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

// tableOf names the made-up models A, B and so on.
func tableOf(t *testing.T, better string, models ...boardtest.Values) *board.Table {
	t.Helper()
	b := boardtest.Benchmark(models[0])
	b.Dimensions[0].Better = better
	frame := boardtest.Frame(t, b)
	var entries []*board.Entry
	for i, values := range models {
		entries = append(entries, boardtest.Entry(t, frame, string(rune('A'+i)), values))
	}
	return boardtest.Table(frame, board.Filter{}, entries...)
}
