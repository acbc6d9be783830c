package stats_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board/stats"
)

func TestWholeSumsEqualThePlainOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const draws = 64
		n := rapid.SampledFrom([]int{1, 2, 4, 18, 36, 256, 257}).Draw(t, "items")
		resample := stats.NewResample("made-up", "NG", n, draws)
		highest := float64(255 / resample.Taken)
		odd := rapid.SampledFrom([]float64{0, 0, highest, highest + 1, 0.5, -1}).Draw(t, "odd")
		values := rapid.SliceOfN(rapid.SampledFrom([]float64{0, min(1, highest), highest, highest}), n, n).Draw(t, "values")
		values[0] = odd
		items, want := make([]int, n), make([]float64, draws)
		for i := range items {
			items[i] = n - 1 - i
			for draw, count := range resample.Counts(i) {
				want[draw] += float64(count) * values[items[i]]
			}
		}
		got := slices.Repeat([]float64{-1}, draws)
		fits := odd == 0 || odd == highest
		if done := resample.SumWhole(values, items, got); done != fits || done && !slices.Equal(got, want) {
			t.Fatalf("%t: %v, want %t: %v", done, got, fits, want)
		}
	})
}
