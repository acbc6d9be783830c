package stats_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board/stats"
)

// A change here moves every published interval.
func TestTheDrawsArePinned(t *testing.T) {
	drawn := stats.NewResample("made-up", "NG", 4, 8)
	const want = "[2 0 0 1 0 3 0 0] [1 1 1 0 0 0 2 0] [0 1 0 2 3 0 1 2] [0 1 2 0 0 0 0 1]"
	if got := fmt.Sprintf("%d %d %d %d", drawn.Counts(0), drawn.Counts(1), drawn.Counts(2), drawn.Counts(3)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryDrawTakesOneFewerThanThereAre(t *testing.T) {
	const draws = 1000
	for n, want := range map[int]int{1: 1, 2: 1, 5: 4, 300: 299} {
		drawn, totals := stats.NewResample("made-up", "NG", n, draws), make([]int, draws)
		for item := range n {
			taken := 0
			for draw, count := range drawn.Counts(item) {
				totals[draw], taken = totals[draw]+int(count), taken+int(count)
			}
			if expected := float64(draws*want) / float64(n); math.Abs(float64(taken)-expected) > 4*math.Sqrt(expected) {
				t.Errorf("item %d of %d was taken %d times; expected about %.0f", item, n, taken, expected)
			}
		}
		if slices.Min(totals) != want || slices.Max(totals) != want || drawn.Taken != want {
			t.Errorf("of %d items, draws take %d to %d; want %d", n, slices.Min(totals), slices.Max(totals), want)
		}
	}
}

func TestIntervalEqualsSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.OneOf(rapid.Float64Range(-1, 1), rapid.SampledFrom([]float64{0, 0.5, math.NaN()}))
		n := rapid.IntRange(0, 1000).Draw(t, "n")
		draws := rapid.SliceOfN(value, n, n).Draw(t, "draws")
		sorted := slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(draws), math.IsNaN)))
		low, high := stats.Interval(draws)
		if len(sorted) == 0 {
			if !math.IsNaN(low) || !math.IsNaN(high) {
				t.Fatalf("an interval of nothing: %v to %v", low, high)
			}
			return
		}
		for share, got := range map[float64]float64{0.025: low, 0.975: high} {
			place, part := math.Modf(share * float64(len(sorted)-1))
			if want := (1-part)*sorted[int(place)] + part*sorted[min(int(place)+1, len(sorted)-1)]; !(math.Abs(got-want) < 1e-12) {
				t.Fatalf("percentile %v = %v, want %v", share, got, want)
			}
		}
	})
}
