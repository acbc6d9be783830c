package descriptors

import (
	"cmp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

var _ method.Restatable = (*descriptors)(nil)

// Restated names the embedding matcher, which alone accepts supplied similarities. No model is ever asked for them.
func (m *descriptors) Restated() *benchmark.Benchmark {
	restated := *m.Benchmark
	restated.Protocol.Matcher, restated.Protocol.Threshold = Embedding, m.threshold
	restated.Protocol.EmbeddingModel = cmp.Or(restated.Protocol.EmbeddingModel, "none")
	return &restated
}
