package catalog

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
)

// Cliches waits for a board's clichés and blind spots to be indexed. Any board may be asked: one that cannot have them
// gives empty lists. The index keeps its lists, so asking it again costs next to nothing.
func (s *Snapshot) Cliches(ctx context.Context, b *board.Board) (*cliches.Index, error) {
	return s.cliches.Get(s.workingOn(ctx, b.Revision), s.wordsKeyOf(b), func(ctx context.Context) (*cliches.Index, error) {
		turn, err := s.lines.findingCliches.Enter(ctx)
		if err != nil {
			return nil, err
		}
		defer turn.Leave()
		return cliches.Build(ctx, b, s.Findings)
	})
}

// ReadyCliches is a board's index of clichés only where there is no waiting for it.
func (s *Snapshot) ReadyCliches(b *board.Board) (*cliches.Index, bool) {
	return s.cliches.Peek(s.wordsKeyOf(b))
}

// SampleAt reads one sample, with its findings.
func (s *Snapshot) SampleAt(ctx context.Context, frame *board.Frame, place cliches.Place) (Sample, error) {
	// The index of clichés has no hidden samples, so a place counts only the others.
	isShown := func(sample Sample) bool { return !sample.ContentHidden }
	query := SampleQuery{WithFindings: true, Offset: place.Position, Limit: 1, Keep: isShown}
	samples, _, err := s.Samples(ctx, frame, place.Entry, place.Prompt, query)
	if err != nil {
		return Sample{}, err
	}
	if len(samples) == 0 {
		return Sample{}, benchmark.Errorf(benchmark.NotFound, "the samples of %s no longer exist", place.Entry.Name())
	}
	return samples[0], nil
}
