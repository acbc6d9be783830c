package ratings

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

var (
	_ method.Withholding = (*ratings)(nil)
	_ method.Rated       = (*ratings)(nil)
)

// WithholdWords keeps the two tags that count towards figures, on a benchmark that has those figures.
func (m *ratings) WithholdWords(sample benchmark.Sample) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		for i, rating := range e.Ratings {
			counts := func(tag string) bool { return m.Benchmark.Protocol.Expectations && hasTag(rating, tag) }
			e.Ratings[i] = Rating{Rater: rating.Rater, Scores: rating.Scores, Tags: lists.Filter([]string{explicit, implicit}, counts)}
		}
	})
}

func (m *ratings) RenameRaters(sample benchmark.Sample, rename func(string) string) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		for i, rating := range e.Ratings {
			if rating.Rater != "" {
				e.Ratings[i].Rater = rename(rating.Rater)
			}
		}
	})
}
