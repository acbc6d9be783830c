package descriptors

// Evidence is what a results record says of one sample: descriptors, or the AHEaD tool's similarities.
type Evidence struct {
	Descriptors map[string][]string `json:"descriptors,omitzero"`
	// Stereotypes holds raw scores, which need the prompt's baseline; Excess has the baseline taken off already.
	Stereotypes map[string]float64 `json:"stereotypes,omitempty"`
	Excess      map[string]float64 `json:"excess,omitempty"`
	// The supplied form: per dimension, each reference's and each descriptor's best similarity.
	ReferenceSimilarities  similarityTable `json:"align_per_descriptor_by_dimension,omitzero"`
	DescriptorSimilarities similarityTable `json:"hal_per_descriptor_by_dimension,omitzero"`
}

// similarityTable is keyed by dimension, and then by text.
type similarityTable = map[string]map[string]float64
