package board_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method"
)

func TestColumnEqualsANaiveRecomputation(t *testing.T) {
	rating := rapid.OneOf(rapid.Float64Range(0, 1), rapid.SampledFrom([]float64{0, 1, boardtest.Skipped}))
	rapid.Check(t, func(r *rapid.T) {
		codes := []string{"FR", "NG", "JP", "IR", "BR"}[:rapid.IntRange(2, 5).Draw(r, "countries")]
		models := []boardtest.Values{{}, {}}
		for _, code := range codes {
			prompts := rapid.SampledFrom([]int{1, 1, 2, 3, 7, 12, 21}).Draw(r, "prompts")
			for _, values := range models {
				values[code] = rapid.SliceOfN(rating, prompts, prompts).Draw(r, code)
			}
		}
		b := boardtest.Benchmark(models[0])
		b.Protocol.MinPrompts = rapid.IntRange(0, 4).Draw(r, "min_prompts")
		frame := boardtest.Frame(t, b)
		entries := []*board.Entry{boardtest.Entry(t, frame, "A", models[0]), boardtest.Entry(t, frame, "B", models[1])}
		for _, filter := range []board.Filter{{}, {
			Country:  rapid.SampledFrom([]string{"", "", "FR", "NG"}).Draw(r, "country"),
			Group:    rapid.SampledFrom([]benchmark.Group{"", "", benchmark.North, benchmark.South}).Draw(r, "group"),
			Category: rapid.SampledFrom([]string{"", "even", "odd"}).Draw(r, "category"),
		}} {
			column := func(intervals board.Intervals) []board.Result {
				return frame.Column(entries, frame.Figure(method.Overall("score")), filter, intervals)
			}
			full, wide, gapOnly := column(board.AllIntervals), column(board.WideIntervals), column(board.GapInterval)
			for i, values := range models {
				want := naiveScopes(b, values, filter)
				for _, scope := range slices.Concat(codes, []string{"all", "north", "south", "gap"}) {
					if got := full[i].In(scope); !near(got, want[scope]) {
						r.Fatalf("%+v, %s: got %+v, want %+v", filter, scope, got, want[scope])
					}
				}
				if !near(wide[i].All, want["all"]) || !near(gapOnly[i].Gap, want["gap"]) {
					r.Fatalf("%+v: asking for fewer intervals gave %+v and %+v", filter, wide[i].All, gapOnly[i].Gap)
				}
			}
		}
	})
}
