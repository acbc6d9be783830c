package descriptors

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

var _ method.Recounted = (*descriptors)(nil)

// SampleKeys leaves out the two diversities, which take several samples.
func (m *descriptors) SampleKeys() (keys []method.Key) {
	for _, metric := range m.Description.Metrics {
		if metric.ID == "ddiv" || metric.ID == "sdiv" {
			continue
		}
		for _, figure := range metric.Figures {
			keys = append(keys, figure.Key())
		}
	}
	return keys
}

// Recount goes by the findings' kinds and matches nothing again, so an earlier revision keeps its figures.
func (m *descriptors) Recount(findings []benchmark.Finding) method.Tally {
	tally := m.Description.Layout.NewTally()
	for d, dimension := range m.Benchmark.Dimensions {
		count := map[string]float64{}
		for _, finding := range findings {
			if finding.Dimension == dimension.ID {
				count[finding.Kind]++
			}
		}
		references, described := count[shown]+count[missing], count[matched]+count[hallucinated]
		if references > 0 {
			m.dimensions[d].add(tally, 1, count[shown]/references, count[hallucinated]/max(described, 1), method.OneIf(described == 0))
		}
	}
	return tally
}
