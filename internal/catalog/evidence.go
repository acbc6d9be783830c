package catalog

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method/scoring"
)

// Evidence reads all of an entry's samples as they were sent, but for what is hidden, and the files that they name, by path.
func (s *Snapshot) Evidence(ctx context.Context, frame *board.Frame, entry *board.Entry) ([]benchmark.Sample, map[string]benchmark.Media, error) {
	samples, err := s.store.Samples(ctx, entry.ID)
	if err != nil {
		return nil, nil, err
	}
	for i, sample := range samples {
		// The prompt may be one that this version no longer has.
		shown := Sample{Sample: sample, Entry: entry, Prompt: &benchmark.Prompt{ID: sample.Prompt}}
		shown.Hide(s.Hidden)
		if samples[i], err = shown.Record(frame); err != nil {
			return nil, nil, err
		}
	}
	files, err := s.store.Media(ctx, entry.ID, samples)
	return samples, files, err
}

// SamplePage reads an entry's samples of some prompts, given by their places, from start up to end.
func (s *Snapshot) SamplePage(ctx context.Context, frame *board.Frame, entry *board.Entry, prompts []int, start, end int) ([]Sample, error) {
	var page []Sample
	for _, at := range prompts {
		count := int(entry.Tallies.Sum(scoring.Samples, []int{at}))
		if skip := max(start, 0); skip < count && end > skip {
			samples, _, err := s.Samples(ctx, frame, entry, &frame.Benchmark.Prompts[at], SampleQuery{WithFindings: true, Offset: skip, Limit: end - skip})
			if err != nil {
				return nil, err
			}
			page = append(page, samples...)
		}
		start, end = start-count, end-count
	}
	return page, nil
}
