package board_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/stats"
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

// series is a figure followed by its value in each draw.
type series struct {
	values []float64
	varies bool
}

func (s series) estimate() board.Estimate {
	estimate := board.Estimate{Exists: true, Value: s.values[0], HasInterval: s.varies}
	if s.varies {
		estimate.Low, estimate.High = stats.Interval(slices.Clone(s.values[1:]))
	}
	return estimate
}

func naiveCountry(b *benchmark.Benchmark, code string, ratings []float64) series {
	rated := slices.DeleteFunc(slices.Clone(ratings), func(rating float64) bool { return rating == boardtest.Skipped })
	if len(rated) == 0 {
		return series{}
	}
	s, drawn := series{[]float64{stat.Mean(rated, nil)}, len(rated) > 1}, stats.NewResample(b.ID, code, len(ratings), board.Draws)
	for draw := range board.Draws {
		var sum, taken float64
		for i, rating := range ratings {
			if times := float64(drawn.Counts(i)[draw]); rating != boardtest.Skipped {
				sum, taken = sum+times*rating, taken+times
			}
		}
		s.values = append(s.values, sum/taken)
	}
	return s
}

// naiveMean lets a country stay as it is in a draw that took none of its rated prompts.
func naiveMean(countries []series) series {
	mean := series{values: make([]float64, 1+board.Draws)}
	for _, country := range countries {
		mean.varies = mean.varies || country.varies
		for i, value := range country.values {
			if math.IsNaN(value) {
				value = country.values[0]
			}
			mean.values[i] += value / float64(len(countries))
		}
	}
	return mean
}

func naiveScopes(b *benchmark.Benchmark, values boardtest.Values, filter board.Filter) map[string]board.Estimate {
	scopes, members := map[string]board.Estimate{}, map[string][]series{}
	for code, ratings := range values {
		group := b.Countries[code].Group
		var kept []float64
		for i, rating := range ratings {
			if (filter.Country == "" || filter.Country == code) && (filter.Group == "" || filter.Group == group) && filter.Category != []string{"odd", "even"}[i%2] {
				kept = append(kept, rating)
			}
		}
		country := naiveCountry(b, code, kept)
		if country.values == nil {
			continue
		}
		scopes[code] = country.estimate()
		if filter.Country != "" {
			members["all"] = []series{country}
		} else if len(ratings) >= b.Protocol.MinPrompts {
			members["all"], members[string(group)] = append(members["all"], country), append(members[string(group)], country)
		}
	}
	for scope, countries := range members {
		scopes[scope] = naiveMean(countries).estimate()
	}
	if members["north"] != nil && members["south"] != nil {
		gap, south := naiveMean(members["north"]), naiveMean(members["south"])
		for i := range gap.values {
			gap.values[i] -= south.values[i]
		}
		scopes["gap"] = series{gap.values, gap.varies || south.varies}.estimate()
	}
	return scopes
}

func near(a, b board.Estimate) bool {
	return a.Exists == b.Exists && a.HasInterval == b.HasInterval && max(math.Abs(a.Value-b.Value), math.Abs(a.Low-b.Low), math.Abs(a.High-b.High)) < 1e-9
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
