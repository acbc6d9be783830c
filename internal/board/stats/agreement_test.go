package stats_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board/stats"
)

func unitsOf(raters [][]float64) [][]float64 {
	units := make([][]float64, len(raters[0]))
	for _, ratings := range raters {
		for unit, rating := range ratings {
			units[unit] = append(units[unit], rating)
		}
	}
	return units
}

// The full values are NLTK 3.10.3's AnnotationTask(data, distance=interval_distance).alpha().
func TestKrippendorffAlphaEqualsWorkedExamples(t *testing.T) {
	na := absent
	for name, c := range map[string]struct {
		raters [][]float64
		want   float64
	}{
		"0.849 in Krippendorff (2011), Computing Krippendorff's Alpha-Reliability": {[][]float64{
			{1, 2, 3, 3, 2, 1, 4, 1, 2, na, na, na},
			{1, 2, 3, 3, 2, 2, 4, 1, 2, 5, na, 3},
			{na, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, na},
			{1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, na},
		}, 0.8491071428571428},
		"0.811 in Wikipedia's article": {[][]float64{
			{na, na, na, na, na, 3, 4, 1, 2, 1, 1, 3, 3, na, 3},
			{1, na, 2, 1, 3, 3, 4, 3, na, na, na, na, na, na, na},
			{na, na, 2, 1, 3, 4, 4, na, 2, 1, 1, 3, 3, na, 4},
		}, 0.8108448928121059},
		"made-up disagreement": {[][]float64{{0, 1, .5, na, 1, 0}, {1, 0, .5, 1, na, .5}, {.5, na, 1, 0, na, 1}}, -0.5517241379310343},
	} {
		if got := stats.KrippendorffAlpha(unitsOf(c.raters)); !sameStatistic(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestKrippendorffAlphaNeedsPairedRatingsThatVary(t *testing.T) {
	for _, units := range [][][]float64{nil, {{1}, {2}, {3, absent}, {}}, {{.1, .1, .1}, {.1, .1}, {5}}, {{.3, .3}, {.3, 0.30000000000000004}}} {
		if got := stats.KrippendorffAlpha(units); !math.IsNaN(got) {
			t.Errorf("%v gave %v", units, got)
		}
	}
}

func TestKrippendorffAlphaEqualsItsDefinitionOverAllPairs(t *testing.T) {
	disagreement := func(ratings []float64) (sum float64) {
		for _, a := range ratings {
			for _, b := range ratings {
				sum += (a - b) * (a - b)
			}
		}
		return sum / float64(len(ratings)-1)
	}
	rapid.Check(t, func(t *rapid.T) {
		rating := rapid.SampledFrom([]float64{0, .1, .25, .5, 1, 7, absent})
		units := rapid.SliceOfN(rapid.SliceOfN(rating, 0, 6), 0, 20).Draw(t, "units")
		var pooled []float64
		var observed float64
		for _, unit := range units {
			if given := slices.DeleteFunc(slices.Clone(unit), math.IsNaN); len(given) > 1 {
				pooled, observed = append(pooled, given...), observed+disagreement(given)
			}
		}
		if got, want := stats.KrippendorffAlpha(units), 1-observed/disagreement(pooled); !sameStatistic(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
