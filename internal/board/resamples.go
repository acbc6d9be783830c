package board

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"cultureboard/internal/board/stats"
)

// resamples keeps the draws of prompts that were used last, up to a number of bytes.
type resamples struct {
	seed            string
	mu              sync.Mutex
	kept            *simplelru.LRU[resampleKey, *stats.Resample]
	bytes, maxBytes int
}

type resampleKey struct {
	country string
	prompts int
}

// newResamples has room for the draws of all of a benchmark's prompts, and for half as much again under filters.
func newResamples(benchmarkID string, prompts int) *resamples {
	r := &resamples{seed: benchmarkID, maxBytes: prompts * Draws * 3 / 2}
	dropped := func(key resampleKey, _ *stats.Resample) { r.bytes -= key.prompts * Draws }
	r.kept, _ = simplelru.NewLRU(math.MaxInt, dropped) // only a size below 1 is an error
	return r
}

// of is the draws for some of a country's prompts. They depend on nothing but the benchmark's id, the country and the
// number of prompts, so all entries share them and a country's interval is the same under every query.
func (r *resamples) of(country string, prompts int) *stats.Resample {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := resampleKey{country, prompts}
	drawn, found := r.kept.Get(key)
	if found {
		return drawn
	}
	drawn = stats.NewResample(r.seed, country, prompts, Draws)
	r.kept.Add(key, drawn)
	r.bytes += prompts * Draws
	for r.bytes > r.maxBytes {
		r.kept.RemoveOldest()
	}
	return drawn
}
