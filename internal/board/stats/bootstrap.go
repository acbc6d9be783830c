// Package stats holds the statistics behind intervals, tests and agreement. A value that does not exist is NaN.
package stats

import (
	"hash/fnv"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// generator is pinned, down to how it picks a number below n, so that a published interval never moves.
type generator struct{ pcg *rand.PCG }

func newGenerator(seed, stream string) generator {
	return generator{rand.NewPCG(hash(seed), hash(stream))}
}

func hash(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text)) // a hash never fails
	return h.Sum64()
}

func (g generator) below(n int) int {
	picked, _ := bits.Mul64(g.pcg.Uint64(), uint64(n))
	return int(picked)
}

func (g generator) between(low, high float64) float64 {
	const steps = 1 << 30
	return low + (high-low)*float64(g.below(steps))/steps
}

// Resample holds, for each of n items, how often each draw took it.
type Resample struct {
	draws  int
	counts []uint8
	// Taken is how many items a draw takes.
	Taken int
}

// NewResample draws n − 1 of n items with replacement; taking n would make small samples look too certain.
// A single item stays as it is.
func NewResample(seed, stream string, n, draws int) *Resample {
	r := &Resample{draws: draws, counts: make([]uint8, n*draws), Taken: min(n, max(n-1, 1))}
	random := newGenerator(seed, stream)
	for draw := range draws {
		for range r.Taken {
			r.counts[random.below(n)*draws+draw]++
		}
	}
	return r
}

// Counts is how often each draw took an item.
func (r *Resample) Counts(item int) []uint8 { return r.counts[item*r.draws : (item+1)*r.draws] }

// Interval is the central 95% of the draws that have a value. It reorders them.
func Interval(draws []float64) (low, high float64) {
	valid := 0
	for i, draw := range draws {
		if !math.IsNaN(draw) {
			draws[i], draws[valid] = draws[valid], draw
			valid++
		}
	}
	if valid == 0 {
		return math.NaN(), math.NaN()
	}
	draws = draws[:valid]
	lowAt, highAt := 0.025*float64(valid-1), 0.975*float64(valid-1)
	sortEnds(draws, int(lowAt)+2)
	return interpolate(draws, lowAt), interpolate(draws, highAt)
}

// Trim is the lowest and the highest of some values, once so many have been left out at each end. It reorders them.
func Trim(values []float64, leftOut int) (low, high float64) {
	sortEnds(values, leftOut+1)
	return values[leftOut], values[len(values)-1-leftOut]
}

func interpolate(sorted []float64, position float64) float64 {
	below := int(position)
	if below == len(sorted)-1 {
		return sorted[below]
	}
	return sorted[below] + (position-float64(below))*(sorted[below+1]-sorted[below])
}

// sortEnds puts some of the lowest and as many of the highest values where sorting would, which would be most of a page's time.
func sortEnds(values []float64, count int) {
	if 2*count >= len(values) {
		slices.Sort(values)
		return
	}
	sortLowest(values, count, 1)
	rest := values[count:]
	sortLowest(rest, count, -1)
	slices.Reverse(rest)
}

// sortLowest moves the lowest values to the front, in order, or with a sign of −1 the highest. It passes over most
// values with one comparison.
func sortLowest(values []float64, count int, sign float64) {
	for i := 1; i < len(values); i++ {
		at, value := min(i, count), values[i]
		if sign*value >= sign*values[at-1] {
			continue
		}
		if i >= count {
			at--
			values[i] = values[at]
		}
		for ; at > 0 && sign*value < sign*values[at-1]; at-- {
			values[at] = values[at-1]
		}
		values[at] = value
	}
}
