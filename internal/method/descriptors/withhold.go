package descriptors

import (
	"fmt"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

var _ method.Withholding = (*descriptors)(nil)

// WithholdWords keeps the similarities of supplied descriptors under numbers, since figures depend on nothing else of them.
func (m *descriptors) WithholdWords(sample benchmark.Sample) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		clear(e.Descriptors)
		for dimension, similarities := range e.DescriptorSimilarities {
			numbered := map[string]float64{}
			for i, similarity := range slices.Sorted(maps.Values(similarities)) {
				numbered[fmt.Sprintf("hidden descriptor %d", i+1)] = similarity
			}
			e.DescriptorSimilarities[dimension] = numbered
		}
	})
}
