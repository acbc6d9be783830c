package descriptors

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// referencesOf is a prompt's list as it is scored, with what each reference stands for in its place.
func (m *descriptors) referencesOf(prompt *benchmark.Prompt, dimension string) []string {
	return m.replacer.Replace(dimension, prompt.References[dimension])
}

// referenceList is one dimension of a prompt whose samples are being scored.
type referenceList struct {
	references []string
	// timesShown counts, for each reference, the samples that match it.
	timesShown []float64
	// written holds the references as the benchmark file has them, folded.
	written map[string]bool
}

// referenceLists has a list for each of the benchmark's dimensions, which is empty where the prompt is not scored.
func (m *descriptors) referenceLists(prompt *benchmark.Prompt) []referenceList {
	lists := make([]referenceList, len(m.dimensions))
	for d, dimension := range m.Benchmark.Dimensions {
		references := m.referencesOf(prompt, dimension.ID)
		written := make(map[string]bool, len(references))
		for _, reference := range prompt.References[dimension.ID] {
			written[text.Fold(reference)] = true
		}
		lists[d] = referenceList{references, make([]float64, len(references)), written}
	}
	return lists
}
