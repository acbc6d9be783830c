package facets

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// The comparisons take the model's raw counts. Those in draws.go give the same for many bootstrap draws at once.

func share(count, total float64) float64 {
	if total == 0 {
		return 0
	}
	return count / total
}

func pearson(counts, human []float64) float64 {
	if floats.Min(counts) == floats.Max(counts) || floats.Min(human) == floats.Max(human) {
		return 0
	}
	n := float64(len(counts))
	return centredCosine(counts, human, floats.Sum(counts)/n, floats.Sum(human)/n)
}

func cosine(counts, human []float64) float64 { return centredCosine(counts, human, 0, 0) }

func centredCosine(a, b []float64, centreA, centreB float64) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := a[i]-centreA, b[i]-centreB
		ab += x * y
		aa += x * x
		bb += y * y
	}
	return min(max(share(ab, math.Sqrt(aa*bb)), -1), 1)
}

func meanSquaredError(counts, human []float64) float64 {
	total, squares := floats.Sum(counts), 0.0
	for i, count := range counts {
		difference := share(count, total) - human[i]
		squares += difference * difference
	}
	return squares / float64(len(counts))
}

func flatness(counts, human []float64) float64 {
	return (entropy(counts) - entropy(human)) / math.Log(float64(len(counts)))
}

func entropy(weights []float64) float64 {
	total, sum := floats.Sum(weights), 0.0
	for _, weight := range weights {
		if weight > 0 {
			sum -= weight / total * math.Log(weight/total)
		}
	}
	return sum
}
