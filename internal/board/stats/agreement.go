package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// KrippendorffAlpha is the agreement among raters on an interval scale: 1 is perfect, 0 is chance. Each unit is the
// ratings that one thing got; a NaN is a missing rating, and a unit with under two ratings is left out.
// It is NaN where the remaining ratings are all the same, or there are none.
func KrippendorffAlpha(units [][]float64) float64 {
	// The mean squared difference between pairs is twice the sample variance, so no pair need be visited.
	var pooled []float64
	var within float64
	for _, unit := range units {
		start := len(pooled)
		for _, rating := range unit {
			if finite(rating) {
				pooled = append(pooled, rating)
			}
		}
		if ratings := pooled[start:]; len(ratings) < 2 {
			pooled = pooled[:start]
		} else {
			within += float64(len(ratings)) * stat.Variance(ratings, nil)
		}
	}
	if len(pooled) == 0 || flat(pooled) {
		return math.NaN()
	}
	return 1 - within/float64(len(pooled))/stat.Variance(pooled, nil)
}
