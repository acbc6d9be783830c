package validity_test

import (
	"math"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/method"
)

func TestCorrelationsEqualARecountInEachGroup(t *testing.T) {
	bundle, points := noisy(t, 1)
	b, analysis := bundle.Benchmark, analyse(t, bundle)
	drawn, places := map[string]*stats.Resample{}, map[string]int{}
	for _, country := range boardtest.Frame(t, b).Countries {
		drawn[country.Code] = stats.NewResample(b.ID, country.Code, len(country.Prompts), 200)
		for i, prompt := range country.Prompts {
			places[b.Prompts[prompt].ID] = i
		}
	}
	for _, yardstick := range []validity.Yardstick{score, gloss} {
		for _, scope := range []string{"all", "north", "south"} {
			pairs := func(times func(benchmark.Prompt) uint8) (x, y []float64) {
				for _, p := range points {
					value, has := p.values[yardstick]
					if human, judged := p.values[people]; has && judged && (scope == "all" || scope == string(b.Countries[p.prompt.Country].Group)) {
						for range times(p.prompt) {
							x, y = append(x, value), append(y, human)
						}
					}
				}
				return x, y
			}
			got := analysis.Correlation(yardstick, scope)
			x, y := pairs(func(benchmark.Prompt) uint8 { return 1 })
			if got.Samples != len(x) || !is(got.Spearman, spearman(x, y)) || !is(got.Kendall, kendall(x, y)) {
				t.Errorf("%+v, want %d samples, %g and %g", got, len(x), spearman(x, y), kendall(x, y))
			}
			var spearmans, kendalls []float64
			for draw := range 200 {
				x, y := pairs(func(prompt benchmark.Prompt) uint8 { return drawn[prompt.Country].Counts(places[prompt.ID])[draw] })
				spearmans, kendalls = append(spearmans, spearman(x, y)), append(kendalls, kendall(x, y))
			}
			for estimate, draws := range map[board.Estimate][]float64{got.Spearman: spearmans, got.Kendall: kendalls} {
				if low, high := stats.Interval(draws); math.Abs(estimate.Low-low)+math.Abs(estimate.High-high) > 1e-9 {
					t.Errorf("%v in %s: %+v, want %g to %g", yardstick, scope, estimate, low, high)
				}
			}
		}
	}
	if silent := analysis.Correlation(validity.Yardstick{Kind: validity.Ours, Key: method.Overall("silent")}, "all"); silent.Samples == 0 || silent.Spearman.Exists {
		t.Errorf("a metric that never varies has %+v", silent)
	}
}
