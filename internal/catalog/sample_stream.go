package catalog

import (
	"context"
	"iter"
	"maps"
	"math"

	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// EachSample goes through some entries' samples of some prompts, given by their indexes, and ends at the first error.
// It holds one prompt's samples at a time. They have their measures and findings, and no text, media or evidence.
func (s *Snapshot) EachSample(ctx context.Context, frame *board.Frame, entries []*board.Entry, prompts []int,
) iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		for _, entry := range entries {
			for _, at := range prompts {
				samples, err := s.scoredSamples(ctx, frame, entry, &frame.Benchmark.Prompts[at], true)
				if err != nil {
					yield(Sample{}, err)
					return
				}
				for _, sample := range samples {
					sample.hide(s.Hidden)
					if !yield(sample, nil) {
						return
					}
				}
			}
		}
	}
}

// SampleKeys lists the figures that single samples have on a board.
func SampleKeys(b *board.Board) []method.Key {
	keys := b.Together
	if recounted, ok := b.Method.(method.Recounted); ok {
		keys = recounted.SampleKeys()
	}
	return lists.Filter(keys, func(key method.Key) bool { return b.HasFigures(b.Figure(key)) })
}

// Figures is the sample's own figures by scoring.FigureName, with those of the keys that follow from its findings.
func (s Sample) Figures(frame *board.Frame, keys []method.Key) map[string]float64 {
	recounted, ok := frame.Method.(method.Recounted)
	if !ok {
		return s.Measure.Figures
	}
	figures, tally := map[string]float64{}, recounted.Recount(s.scored)
	for _, key := range keys {
		if value := frame.Figure(key).ValueOf(s.Prompt.Country, tally); !math.IsNaN(value) {
			figures[scoring.FigureName(key)] = value
		}
	}
	maps.Copy(figures, s.Measure.Figures)
	return figures
}
