package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
)

// maxArrangements is how many ways of dealing out the labels are tried.
const maxArrangements = 10_000

// Permutation is the outcome of a two-sided permutation test.
type Permutation struct {
	// P is the share of arrangements whose difference in means is at least as large as the one seen.
	P            float64
	Arrangements int
	Exact        bool
}

// PermutationTest deals the two groups' labels out again, in every way or else in a seeded sample of ways.
// With an empty group, P is NaN.
func PermutationTest(a, b []float64, seed string) Permutation {
	if len(a) == 0 || len(b) == 0 {
		return Permutation{P: math.NaN()}
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	values := slices.Concat(a, b)
	// The difference in means grows with the distance of one group's sum from its expected value.
	expected := floats.Sum(values) * float64(len(a)) / float64(len(values))
	seen := math.Abs(floats.Sum(a)-expected) - 1e-12
	if combin.GeneralizedBinomial(float64(len(values)), float64(len(a))) < maxArrangements+0.5 {
		tried, extreme := countExtreme(values, len(a), 0, expected, seen)
		return Permutation{P: float64(extreme) / float64(tried), Arrangements: tried, Exact: true}
	}
	extreme := 0
	random := newGenerator(seed, "permutation")
	for range maxArrangements {
		for i := range a {
			j := i + random.below(len(values)-i)
			values[i], values[j] = values[j], values[i]
		}
		if math.Abs(floats.Sum(values[:len(a)])-expected) >= seen {
			extreme++
		}
	}
	// Counting the arrangement seen keeps a sampled p above zero.
	return Permutation{P: float64(extreme+1) / (maxArrangements + 1), Arrangements: maxArrangements}
}

// countExtreme adds every subset of a size to a sum, and counts those that then lie some distance from the expected sum or further.
func countExtreme(values []float64, size int, sum, expected, distance float64) (tried, extreme int) {
	if size == 1 {
		for _, value := range values {
			if math.Abs(sum+value-expected) >= distance {
				extreme++
			}
		}
		return len(values), extreme
	}
	for i := 0; i+size <= len(values); i++ {
		moreTried, moreExtreme := countExtreme(values[i+1:], size-1, sum+values[i], expected, distance)
		tried, extreme = tried+moreTried, extreme+moreExtreme
	}
	return tried, extreme
}
