package facets_test

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/facets"
)

func TestManyDrawsAtOnceGiveTheFiguresOfEachAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const draws = 8
		importance := map[string]float64{}
		b := &benchmark.Benchmark{Countries: map[string]benchmark.Country{"NG": {Importance: importance}}}
		// Low ceilings make flat and empty mixes common.
		highest := rapid.SampledFrom([]int{1, 3, 50, 20_000}).Draw(t, "highest")
		counts := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, highest), func(n int) float64 { return float64(n) }), draws, draws)
		sums := [][]float64{counts.Draw(t, "samples")}
		for facet := range rapid.IntRange(2, 12).Draw(t, "facets") {
			b.Dimensions = append(b.Dimensions, benchmark.Dimension{ID: strconv.Itoa(facet)})
			importance[strconv.Itoa(facet)] = float64(rapid.IntRange(0, 4).Draw(t, "weight"))
			sums = append(sums, counts.Draw(t, "mentions"))
		}
		for _, metric := range facets.New(b).Describe().Metrics {
			for _, figure := range metric.Figures {
				many := make([]float64, draws)
				figure.Values("NG", sums, many)
				for draw, got := range many {
					want := figure.Value("NG", lists.Map(sums, func(slot []float64) float64 { return slot[draw] }))
					if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-12 {
						t.Fatalf("%v, draw %d: %v, want %v", figure.Key(), draw, got, want)
					}
				}
			}
		}
	})
}
