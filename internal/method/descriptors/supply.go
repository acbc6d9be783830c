package descriptors

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

var _ method.Suppliable = (*descriptors)(nil)

// storedStep is the precision to which findings keep a similarity.
const storedStep = 1e-4

func (m *descriptors) Supply(sample benchmark.Sample, findings []benchmark.Finding) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		if e.DescriptorSimilarities != nil {
			return
		}
		e.Descriptors = nil
		e.ReferenceSimilarities, e.DescriptorSimilarities = similarityTable{}, similarityTable{}
		for _, finding := range findings {
			switch finding.Kind {
			case shown, missing:
				m.supply(e.ReferenceSimilarities, finding, finding.Kind == shown)
			case matched, hallucinated:
				m.supply(e.DescriptorSimilarities, finding, finding.Kind == matched)
			}
		}
	})
}

// supply records a finding's similarity. One that rounding has carried across the threshold is moved back.
func (m *descriptors) supply(similarities similarityTable, finding benchmark.Finding, isHit bool) {
	similarity := finding.Measure
	if reaches := similarity >= m.threshold-tolerance; isHit && !reaches {
		similarity = m.threshold
	} else if reaches && !isHit {
		similarity -= storedStep
	}
	if similarities[finding.Dimension] == nil {
		similarities[finding.Dimension] = map[string]float64{}
	}
	similarities[finding.Dimension][finding.Text] = similarity
}
