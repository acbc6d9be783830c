package board_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

var analysedShape = boardtest.Values{"FR": make([]float64, 6), "JP": make([]float64, 2), "NG": make([]float64, 5), "PE": {0}}

func drawValues(t *rapid.T, name string) boardtest.Values {
	values := boardtest.Values{}
	for _, code := range []string{"FR", "JP", "NG", "PE"} {
		values[code] = rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.25, 0.5, 1}), len(analysedShape[code]), len(analysedShape[code])).Draw(t, name+code)
	}
	return values
}

// combined works prompt by prompt. With full coverage, a mean of these is the same sum of the entries' means.
func combined(a, b boardtest.Values, combine func(a, b float64) float64) boardtest.Values {
	values := boardtest.Values{}
	for code := range a {
		for i := range a[code] {
			values[code] = append(values[code], combine(a[code][i], b[code][i]))
		}
	}
	return values
}

func drawAnalysed(t *rapid.T, tb testing.TB) (*board.Frame, boardtest.Values, boardtest.Values, board.Filter) {
	b := boardtest.Benchmark(analysedShape)
	b.Protocol.MinPrompts = 2
	filters := []board.Filter{{}, {Group: benchmark.North}, {Country: "NG"}, {Category: "odd"}, {Group: benchmark.South, Category: "even"}}
	return boardtest.Frame(tb, b), drawValues(t, "a"), drawValues(t, "b"), rapid.SampledFrom(filters).Draw(t, "filter")
}

// oneEntry scores a sample of each prompt, and ranks it on the headline.
func oneEntry[Evidence any](t *testing.T, b *benchmark.Benchmark, filter board.Filter, evidence func(at int, prompt benchmark.Prompt) Evidence) *board.Table {
	t.Helper()
	frame := boardtest.Frame(t, b)
	var samples []benchmark.Sample
	for at, prompt := range b.Prompts {
		sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: prompt.ID, ID: "0"}, evidence(at, prompt))
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, sample)
	}
	scored, err := scoring.Score(t.Context(), b, frame.Method, samples, method.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	entry := &board.Entry{Entry: benchmark.Entry{ID: "A", Evidence: benchmark.Recomputed}, Tallies: scored.Tallies}
	return board.New(frame, benchmark.Revision{}, []*board.Entry{entry}).Table(board.Query{Figure: frame.Figure(method.Overall(frame.Headline)), Filter: filter}, board.AllIntervals)
}

// series is a figure followed by its value in each draw.
type series struct {
	values []float64
	varies bool
}

func (s series) minus(other series) series {
	return series{floats.SubTo(make([]float64, len(s.values)), s.values, other.values), s.varies || other.varies}
}

// estimate keeps the interval between lowest and 1.
func (s series) estimate(lowest float64) board.Estimate {
	estimate := board.Estimate{Exists: true, Value: s.values[0], HasInterval: s.varies}
	if s.varies {
		estimate.Low, estimate.High = stats.Interval(slices.Clone(s.values[1:]))
		estimate.Low, estimate.High = min(max(estimate.Low, lowest), estimate.Value), max(min(estimate.High, 1), estimate.Value)
	}
	return estimate
}

// naiveBorrowing picks among all of the benchmark's ratings, in the order of its prompts.
func naiveBorrowing(b *benchmark.Benchmark, code string, own, all []float64) series {
	isRated := lists.Map(all, func(rating float64) float64 { return method.OneIf(rating != boardtest.Skipped) })
	picks, picked := stats.NewPicks(b.ID, code, len(all), len(own), board.Draws), make([]int32, board.Draws)
	s, pooled := series{slices.Repeat([]float64{stat.Mean(own, nil)}, 1+board.Draws), true}, stat.Mean(all, isRated)
	for pick := range own {
		picks.Among(isRated, pick, picked)
		for draw, at := range picked {
			s.values[1+draw] += picks.Factors[draw] * (all[at] - pooled) / float64(len(own))
		}
	}
	var squares float64
	for _, value := range s.values[1:] {
		squares += (value - s.values[0]) * (value - s.values[0]) / board.Draws
	}
	needed := (s.values[0] - pooled) * (1 - math.Pow(0.025, 1/float64(len(own))))
	for draw, lean := range picks.Leans {
		s.values[1+draw] += lean * math.Sqrt(max(0, needed*needed-9*squares))
	}
	return s
}

func withoutSkipped(ratings []float64) []float64 {
	return lists.Filter(ratings, func(rating float64) bool { return rating != boardtest.Skipped })
}

func naiveCountry(b *benchmark.Benchmark, code string, ratings, all []float64) series {
	rated := withoutSkipped(ratings)
	if len(rated) == 0 {
		return series{}
	}
	if len(rated) < 10 && len(withoutSkipped(all)) >= 10 {
		return naiveBorrowing(b, code, rated, all)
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
	scopes := map[string]board.Estimate{}
	for scope, s := range naiveSeries(b, values, filter) {
		scopes[scope] = s.estimate(-method.OneIf(scope == "gap"))
	}
	return scopes
}

func naiveSeries(b *benchmark.Benchmark, values boardtest.Values, filter board.Filter) map[string]series {
	scopes, members := map[string]series{}, map[string][]series{}
	var all []float64
	for _, code := range slices.Sorted(maps.Keys(values)) {
		all = append(all, values[code]...)
	}
	for code, ratings := range values {
		group := b.Countries[code].Group
		var kept []float64
		for i, rating := range ratings {
			if (filter.Country == "" || filter.Country == code) && (filter.Group == "" || filter.Group == group) && filter.Category != []string{"odd", "even"}[i%2] {
				kept = append(kept, rating)
			}
		}
		country := naiveCountry(b, code, kept, all)
		if country.values == nil {
			continue
		}
		scopes[code] = country
		if filter.Country != "" {
			members["all"] = []series{country}
		} else if len(ratings) >= b.Protocol.MinPrompts {
			members["all"], members[string(group)] = append(members["all"], country), append(members[string(group)], country)
		}
	}
	for scope, countries := range members {
		scopes[scope] = naiveMean(countries)
	}
	if members["north"] != nil && members["south"] != nil {
		scopes["gap"] = scopes["north"].minus(scopes["south"])
	}
	return scopes
}

func near(a, b board.Estimate) bool {
	return a.Exists == b.Exists && a.HasInterval == b.HasInterval && max(math.Abs(a.Value-b.Value), math.Abs(a.Low-b.Low), math.Abs(a.High-b.High)) < 1e-9
}

// level spreads each country's prompts widely, so that only paired draws can tell two close levels apart.
func level(added float64) boardtest.Values {
	spread := []float64{0.1 + added, 0.7 + added, 0.3 + added, 0.5 + added}
	return boardtest.Values{"FR": spread, "NG": slices.Clone(spread), "IR": slices.Clone(spread)}
}

func names(rows []*board.Row) string {
	var models []string
	for _, row := range rows {
		models = append(models, row.Entry.Model)
	}
	return strings.Join(models, " ")
}
