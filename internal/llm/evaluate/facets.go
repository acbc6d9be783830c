package evaluate

import (
	"context"
	"slices"

	"cultureboard/internal/llm/batch"
	"cultureboard/internal/method/facets"
)

// labelFacets has the judge say yes or no to each facet, so that none can be forgotten.
func (r *run) labelFacets(ctx context.Context, input judgeInput) (any, error) {
	ids := r.Benchmark.DimensionIDs()
	data := templateData{Dimensions: r.Benchmark.Dimensions}
	mentioned, err := callJudge(ctx, r, input, "facets", data, batch.Each(ids, batch.YesNo()))
	return facets.Evidence{Facets: slices.DeleteFunc(ids, func(id string) bool { return mentioned[id] == 0 })}, err
}
