package facets

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Chances is empty: a single text is not wrong for the facets that it mentions, only a country's mix can be.
func (m *facets) Chances(*benchmark.Prompt) []method.Chance { return nil }

func (m *facets) Panels(prompt *benchmark.Prompt, sample benchmark.Sample, _ []benchmark.Finding) ([]method.Panel, error) {
	evidence, err := benchmark.EvidenceOf[Evidence](sample)
	if err != nil {
		return nil, err
	}
	panel := method.Panel{Title: "Facets mentioned", Series: []string{"This sample", "People"},
		Summary: "It mentions " + text.Count(len(evidence.Facets), "facet") +
			". A country's figure pools the mentions of all its samples, so it is not the mean of theirs."}
	for i, facet := range m.Benchmark.Dimensions {
		mentioned := share(method.OneIf(slices.Contains(evidence.Facets, facet.ID)), float64(len(evidence.Facets)))
		values := []float64{mentioned, m.human[prompt.Country][i]}
		panel.Bars = append(panel.Bars, method.Bar{Label: method.Item{Text: facet.Name()}, Values: values})
	}
	return []method.Panel{panel}, nil
}
