package evaluate

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/method/facets"
)

type labeller struct{ *run }

func newLabeller(_ context.Context, r *run) (examiner, error) { return labeller{r}, nil }

// examine has the judge say yes or no to each facet, so that none can be forgotten.
func (l labeller) examine(ctx context.Context, shown exhibit, record benchmark.Sample) (benchmark.Sample, error) {
	ids := l.Benchmark.DimensionIDs()
	mentioned, err := consult(ctx, l.run, shown, "facets", facts{Dimensions: l.Benchmark.Dimensions}, batch.Each(ids, batch.YesNo()))
	if err != nil {
		return record, err
	}
	return benchmark.WithEvidence(record, facets.Evidence{Facets: slices.DeleteFunc(ids, func(id string) bool { return mentioned[id] == 0 })})
}
