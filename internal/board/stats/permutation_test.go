package stats_test

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board/stats"
)

// bruteForce tries every labelling in whole numbers, so that rounding decides no tie.
func bruteForce(a, b []int) (p float64, arrangements int) {
	values := slices.Concat(a, b)
	difference := func(inA uint) (scaled int) {
		for i, value := range values {
			if inA>>i&1 == 1 {
				scaled += value * len(b)
			} else {
				scaled -= value * len(a)
			}
		}
		return max(scaled, -scaled)
	}
	extreme, seen := 0, difference(1<<len(a)-1)
	for inA := range uint(1) << len(values) {
		if bits.OnesCount(inA) == len(a) {
			if arrangements++; difference(inA) >= seen {
				extreme++
			}
		}
	}
	return float64(extreme) / float64(arrangements), arrangements
}

func tenths(values []int) (scaled []float64) {
	for _, value := range values {
		scaled = append(scaled, float64(value)/10)
	}
	return scaled
}

func TestPermutationTestEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		group := rapid.SliceOfN(rapid.IntRange(-10, 10), 1, 7)
		a, b := group.Draw(t, "a"), group.Draw(t, "b")
		p, arrangements := bruteForce(a, b)
		if got := stats.PermutationTest(tenths(a), tenths(b), "made-up"); got != (stats.Permutation{P: p, Arrangements: arrangements, Exact: true}) {
			t.Fatalf("got %+v, want p = %v of %d", got, p, arrangements)
		}
	})
}

func TestBeyondTenThousandArrangementsAPinnedSampleIsTaken(t *testing.T) {
	a, b := []int{6, 7, 5, 8, 4, 7, 6, 9}, []int{5, 4, 6, 7, 3, 5, 6, 4}
	exact, _ := bruteForce(a, b)
	got := stats.PermutationTest(tenths(a), tenths(b), "made-up")
	if want := (stats.Permutation{P: 893.0 / 10_001, Arrangements: 10_000}); got != want || math.Abs(got.P-exact) > 0.01 {
		t.Errorf("got %+v, want %+v, near the exact %v", got, want, exact)
	}
}

func TestAnEmptyGroupHasNoTest(t *testing.T) {
	if got := stats.PermutationTest(nil, []float64{1, 2}, "made-up"); !math.IsNaN(got.P) {
		t.Errorf("got %+v", got)
	}
}
