package catalog

import (
	"context"
	"iter"

	"cultureboard/internal/board"
)

// EachSample goes through some entries' samples of some prompts, given by their indexes, and ends at the first error.
// It holds one prompt's samples at a time. They have their measures and findings, and no text, media or evidence.
func (c *Catalog) EachSample(ctx context.Context, frame *board.Frame, entries []*board.Entry, prompts []int) iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		for _, entry := range entries {
			for _, at := range prompts {
				samples, err := c.scoredSamples(ctx, frame, entry, &frame.Benchmark.Prompts[at], true)
				if err != nil {
					yield(Sample{}, err)
					return
				}
				for _, sample := range samples {
					if !yield(sample, nil) {
						return
					}
				}
			}
		}
	}
}
