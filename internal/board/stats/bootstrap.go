// Package stats holds the statistics behind intervals, tests and agreement. A value that does not exist is NaN.
package stats

import (
	"hash/fnv"
	"math"
	"math/bits"
	"math/rand/v2"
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
	return percentile(draws[:valid], 0.025), percentile(draws[:valid], 0.975)
}

// percentile interpolates between order statistics. It selects them, since sorting is most of a page's time.
func percentile(values []float64, share float64) float64 {
	position := share * float64(len(values)-1)
	below := int(position)
	selectNth(values, below)
	if below == len(values)-1 {
		return values[below]
	}
	next := values[below+1]
	for _, value := range values[below+2:] {
		if value < next {
			next = value
		}
	}
	return values[below] + (position-float64(below))*(next-values[below])
}

// selectNth puts the k-th smallest value at k, with nothing smaller after it (Hoare's selection).
func selectNth(values []float64, k int) {
	for left, right := 0, len(values)-1; left < right; {
		pivot, i, j := values[k], left, right
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for pivot < values[j] {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			left = i
		}
		if k < i {
			right = j
		}
	}
}
