package validity

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
)

// Draws is how many draws of prompts stand behind a correlation's interval.
const Draws = 200

// Correlation is how a yardstick goes with people's judgement, sample by sample.
type Correlation struct {
	Yardstick
	// Scope is "all", "north" or "south".
	Scope             string
	Samples           int
	Spearman, Kendall board.Estimate
}

func (s *study) correlations(ctx context.Context) ([]Correlation, error) {
	// taken holds how often each draw took each prompt, and varies whether that differs between draws.
	taken, varies := make([][]uint8, len(s.Benchmark.Prompts)), make([]bool, len(s.Benchmark.Prompts))
	for _, country := range s.Countries {
		resample := stats.NewResample(s.Benchmark.ID, country.Code, len(country.Prompts), Draws)
		for i, prompt := range country.Prompts {
			taken[prompt], varies[prompt] = resample.Counts(i), len(country.Prompts) > 1
		}
	}
	var correlations []Correlation
	for _, yardstick := range s.yardsticks() {
		for _, scope := range []string{benchmark.All, string(benchmark.North), string(benchmark.South)} {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			observations := slices.DeleteFunc(slices.Clone(s.observations[yardstick]), func(o observation) bool {
				return scope != benchmark.All && string(s.Country(s.Benchmark.Prompts[o.prompt].Country).Group) != scope
			})
			if len(observations) == 0 {
				continue
			}
			correlation := Correlation{Yardstick: yardstick, Scope: scope, Samples: len(observations)}
			resampled := slices.ContainsFunc(observations, func(o observation) bool {
				return varies[o.prompt] && o.prompt != observations[0].prompt
			})
			correlation.Spearman, correlation.Kendall = correlate(ctx, observations, taken, resampled)
			correlations = append(correlations, correlation)
		}
	}
	return correlations, ctx.Err()
}

// correlate stops early when its context ends.
func correlate(ctx context.Context, observations []observation, taken [][]uint8, resampled bool) (spearman, kendall board.Estimate) {
	values, humans := make([]float64, len(observations)), make([]float64, len(observations))
	for i, o := range observations {
		values[i], humans[i] = o.value, o.human
	}
	pairs := stats.NewPairs(values, humans)
	spearman, kendall = board.Point(pairs.Spearman(nil)), board.Point(pairs.Kendall(nil))
	if !spearman.Exists || !resampled {
		return spearman, kendall
	}
	spearmans, kendalls, weights := make([]float64, Draws), make([]float64, Draws), make([]int, len(observations))
	for draw := 0; draw < Draws && ctx.Err() == nil; draw++ {
		for i, o := range observations {
			weights[i] = int(taken[o.prompt][draw])
		}
		spearmans[draw], kendalls[draw] = pairs.Spearman(weights), pairs.Kendall(weights)
	}
	return spearman.WithDraws(spearmans), kendall.WithDraws(kendalls)
}

// Correlation finds a yardstick's correlation in a scope; it is the zero Correlation where there is none.
func (a *Analysis) Correlation(yardstick Yardstick, scope string) Correlation {
	for _, correlation := range a.Correlations {
		if correlation.Yardstick == yardstick && correlation.Scope == scope {
			return correlation
		}
	}
	return Correlation{}
}
