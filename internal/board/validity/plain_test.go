package validity_test

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/board"
)

// The statistics, straight from their definitions. One that does not exist is NaN.

func order(a, b float64) float64 {
	if math.Abs(a-b) < 1e-9 {
		return 0
	}
	return math.Copysign(1, a-b)
}

func pearson(x, y []float64) float64 {
	if len(x) < 2 || order(slices.Min(x), slices.Max(x)) == 0 || order(slices.Min(y), slices.Max(y)) == 0 {
		return math.NaN()
	}
	return stat.Correlation(x, y, nil)
}

func spearman(x, y []float64) float64 {
	ranks := func(values []float64) []float64 {
		centred := make([]float64, len(values))
		for i, value := range values {
			for _, other := range values {
				centred[i] += order(value, other) / 2
			}
		}
		return centred
	}
	return pearson(ranks(x), ranks(y))
}

func kendall(x, y []float64) float64 {
	var together, untiedX, untiedY float64
	for i := range x {
		for j := range i {
			a, b := order(x[i], x[j]), order(y[i], y[j])
			together, untiedX, untiedY = together+a*b, untiedX+a*a, untiedY+b*b
		}
	}
	return together / math.Sqrt(untiedX*untiedY)
}

func alpha(units [][]float64) float64 {
	disagreement := func(values []float64) (sum float64) {
		for _, a := range values {
			for _, b := range values {
				sum += (a - b) * (a - b)
			}
		}
		return sum / float64(len(values)-1)
	}
	observed := 0.0
	for _, unit := range units {
		observed += disagreement(unit)
	}
	return 1 - observed/disagreement(slices.Concat(units...))
}

func is(got board.Estimate, want float64) bool {
	return got.Exists != math.IsNaN(want) && (!got.Exists || math.Abs(got.Value-want) < 1e-9)
}
