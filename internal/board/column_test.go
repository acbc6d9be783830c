package board_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method"
)

func TestTheIntervalCoversAKnownGap(t *testing.T) {
	const trials, prompts, gap = 1000, 5, 0.1
	random, covered := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range trials {
		values := boardtest.Values{}
		for i, code := range []string{"FR", "DE", "JP", "US", "NG", "IR", "IN", "BR"} {
			mean := []float64{0.5, 0.6, 0.55, 0.65}[i%4] - gap*float64(i/4)
			for range prompts {
				values[code] = append(values[code], mean+0.3*(random.Float64()-random.Float64()))
			}
		}
		b := boardtest.Benchmark(values)
		b.ID += strconv.Itoa(trial) // each trial gets draws of its own
		frame := boardtest.Frame(t, b)
		entries := []*board.Entry{boardtest.Entry(t, frame, "A", values)}
		if got := frame.Column(entries, frame.Figure(method.Overall("score")), board.Filter{}, board.GapInterval)[0].Gap; got.Low <= gap && gap <= got.High {
			covered++
		}
	}
	share := float64(covered) / trials
	if t.Logf("covered in %.1f%% of %d trials", 100*share, trials); share < 0.90 || share > 0.98 {
		t.Error("want 90 to 98%")
	}
}

func TestColumnEqualsANaiveRecomputation(t *testing.T) {
	codes := []string{"FR", "JP", "NG", "IR", "BR"}
	rating := rapid.OneOf(rapid.Float64Range(0, 1), rapid.SampledFrom([]float64{0, 1, boardtest.Skipped}))
	rapid.Check(t, func(r *rapid.T) {
		models := []boardtest.Values{{}, {}}
		for _, code := range codes {
			prompts := rapid.IntRange(1, 7).Draw(r, "prompts")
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
