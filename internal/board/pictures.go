package board

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// HasMedia reports whether any of the entry's samples has an image or a video.
func (e *Entry) HasMedia() bool {
	return slices.ContainsFunc(e.Tallies[scoring.WithMedia], func(count float64) bool { return count > 0 })
}

// HasMedia reports whether any entry has an image or a video.
func (b *Board) HasMedia() bool { return slices.ContainsFunc(b.Scored, (*Entry).HasMedia) }

// HasInputs reports whether any prompt comes with a picture.
func (f *Frame) HasInputs() bool {
	return slices.ContainsFunc(f.Benchmark.Prompts, func(prompt benchmark.Prompt) bool { return prompt.Input != nil })
}

// HasPictures reports whether there is anything to put in a gallery.
func (b *Board) HasPictures() bool { return b.HasMedia() || b.HasInputs() }

// SampleFigure is a figure's index in Together, which are the figures that each sample keeps, or -1.
func (f *Frame) SampleFigure(figure *method.Figure) int {
	return slices.IndexFunc(f.Together, func(key method.Key) bool {
		return key == figure.Key() || key.Metric == figure.Metric.ID && f.Figure(key).SameAs == figure.Dimension
	})
}
