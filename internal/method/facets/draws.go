package facets

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
)

// These are the comparisons of vectors.go for many draws at once: counts has a list for each facet, with an item for each
// draw. A board of 300 entries makes five million of them for one column.

func sharesOf(counts [][]float64, facet int, into []float64) {
	clear(into)
	for _, ofFacet := range counts {
		floats.Add(into, ofFacet)
	}
	for draw, total := range into {
		into[draw] = share(counts[facet][draw], total)
	}
}

// moments adds up one draw's counts, their squares, and their products with some weights.
func moments(counts [][]float64, weights []float64, draw int) (total, squares, products float64) {
	for facet, weight := range weights {
		count := counts[facet][draw]
		total += count
		squares += count * count
		products += count * weight
	}
	return total, squares, products
}

func pearsons(counts [][]float64, human, into []float64) {
	if floats.Min(human) == floats.Max(human) {
		clear(into)
		return
	}
	n, centred := float64(len(human)), make([]float64, len(human))
	for facet, weight := range human {
		centred[facet] = weight - floats.Sum(human)/n
	}
	ofHuman := floats.Dot(centred, centred) / n
	for draw := range into {
		total, squares, products := moments(counts, centred, draw)
		// Counts are whole numbers, so their spread is exact, and is 0 for a flat mix.
		into[draw] = cosineOf(products, (n*squares-total*total)*ofHuman)
	}
}

func cosines(counts [][]float64, human, into []float64) {
	ofHuman := floats.Dot(human, human)
	for draw := range into {
		_, squares, products := moments(counts, human, draw)
		into[draw] = cosineOf(products, squares*ofHuman)
	}
}

func cosineOf(products, squaredLengths float64) float64 {
	switch cosine := share(products, math.Sqrt(squaredLengths)); {
	case cosine > 1:
		return 1
	case cosine < -1:
		return -1
	default:
		return cosine
	}
}

func meanSquaredErrors(counts [][]float64, human, into []float64) {
	n, ofHuman := float64(len(human)), floats.Dot(human, human)
	for draw := range into {
		total, squares, products := moments(counts, human, draw)
		into[draw] = max(0, share(squares-2*total*products, total*total)+ofHuman) / n
	}
}

func flatnesses(counts [][]float64, human, into []float64) {
	ofHuman, highest, known := entropy(human), math.Log(float64(len(human))), timesLogs()
	timesLog := func(count float64) float64 {
		if whole := int(count); whole < len(known) && float64(whole) == count {
			return known[whole]
		}
		return count * math.Log(count)
	}
	for draw := range into {
		var total, sum float64
		for _, ofFacet := range counts {
			total += ofFacet[draw]
			sum += timesLog(ofFacet[draw])
		}
		into[draw] = (share(timesLog(total)-sum, total) - ofHuman) / highest
	}
}

// timesLogs holds n × log n for the small whole numbers, which most counts are.
var timesLogs = sync.OnceValue(func() []float64 {
	known := make([]float64, 1<<13)
	for n := 1; n < len(known); n++ {
		known[n] = float64(n) * math.Log(float64(n))
	}
	return known
})
