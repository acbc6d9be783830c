package catalog

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
)

// Cliches waits for a board's clichés and blind spots to be indexed. Any board may be asked: one that cannot have them
// gives empty lists. The index keeps its lists, so asking it again costs next to nothing.
func (c *Catalog) Cliches(ctx context.Context, b *board.Board) (*cliches.Index, error) {
	return c.cliches.Get(ctx, b.Revision.ID, func(ctx context.Context) (*cliches.Index, error) {
		// One at a time, so that a crawler walking old revisions cannot fill the memory with half-built ones.
		c.findingCliches.Lock()
		defer c.findingCliches.Unlock()
		return cliches.Build(ctx, b, c.Findings)
	})
}

// ReadyCliches is a board's index of clichés only where there is no waiting for it.
func (c *Catalog) ReadyCliches(b *board.Board) (*cliches.Index, bool) {
	return c.cliches.Peek(b.Revision.ID)
}

// SampleAt reads one sample, with its findings.
func (s *Snapshot) SampleAt(ctx context.Context, frame *board.Frame, place cliches.Place) (Sample, error) {
	query := SampleQuery{WithFindings: true, Offset: place.Position, Limit: 1}
	samples, _, err := s.Samples(ctx, frame, place.Entry, place.Prompt, query)
	if err != nil {
		return Sample{}, err
	}
	if len(samples) == 0 {
		return Sample{}, benchmark.Errorf(benchmark.NotFound, "the samples of %s no longer exist", place.Entry.Name())
	}
	return samples[0], nil
}
