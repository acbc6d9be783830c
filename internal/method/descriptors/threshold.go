package descriptors

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

var _ method.Thresholded = (*descriptors)(nil)

// thresholdSteps is how far apart the thresholds are tried. Cosines of a few stems take few values, so a smaller step
// would often change nothing.
var thresholdSteps = map[string]float64{Lexical: 0.1, Embedding: 0.05}

const thresholdsTried = 5

// Thresholds has the benchmark's own in the middle, unless that would take the others to 0 or above 1.
func (m *descriptors) Thresholds() (own float64, tried []float64) {
	step, hasThreshold := thresholdSteps[m.matcher]
	if !hasThreshold {
		return m.threshold, nil
	}
	at := func(steps int) float64 {
		if steps == 0 {
			return m.threshold
		}
		return math.Round((m.threshold+float64(steps)*step)/storedStep) / (1 / storedStep)
	}
	first := -thresholdsTried / 2
	for at(first) <= 0 {
		first++
	}
	for at(first+thresholdsTried-1) > 1 {
		first--
	}
	for i := range thresholdsTried {
		tried = append(tried, at(first+i))
	}
	return m.threshold, tried
}

// Retally scores the findings as if they were supplied similarities.
func (m *descriptors) Retally(prompt *benchmark.Prompt, scored method.Tally, findings [][]benchmark.Finding, thresholds []float64) []method.Tally {
	samples := make([]Evidence, len(findings))
	for i := range findings {
		samples[i] = similaritiesIn(findings[i])
	}
	tallies := make([]method.Tally, len(thresholds))
	for i, threshold := range thresholds {
		moved := *m
		moved.threshold = threshold
		tallies[i] = (&scorer{descriptors: &moved}).tallyOf(prompt, samples)
		m.carryExaggeration(scored, tallies[i])
	}
	return tallies
}

func similaritiesIn(findings []benchmark.Finding) Evidence {
	evidence := Evidence{ReferenceSimilarities: similarityTable{}, DescriptorSimilarities: similarityTable{}}
	tables := map[string]similarityTable{
		shown: evidence.ReferenceSimilarities, missing: evidence.ReferenceSimilarities,
		matched: evidence.DescriptorSimilarities, hallucinated: evidence.DescriptorSimilarities,
	}
	for _, finding := range findings {
		table := tables[finding.Kind]
		if table == nil {
			continue
		}
		if table[finding.Dimension] == nil {
			table[finding.Dimension] = map[string]float64{}
		}
		table[finding.Dimension][finding.Text] = finding.Measure
	}
	return evidence
}

// tallyOf is the tally that ScorePrompt gives, for evidence that is decoded already.
func (s *scorer) tallyOf(prompt *benchmark.Prompt, samples []Evidence) method.Tally {
	lists := s.referenceLists(prompt)
	tally := s.Description.Layout.NewTally()
	var sample method.SampleResult
	for _, evidence := range samples {
		sample = method.SampleResult{Tally: s.Description.Layout.NewTally(), Findings: sample.Findings[:0]}
		s.scoreSample(prompt, evidence, lists, &sample)
		floats.Add(tally, sample.Tally)
	}
	tally.Average(len(samples))
	if len(samples) > 1 {
		s.addDiversity(tally, lists, len(prompt.References))
	}
	return tally
}

// carryExaggeration keeps what no threshold moves, and what findings hold only rounded. Fidelity is two thirds of faith.
func (m *descriptors) carryExaggeration(scored, moved method.Tally) {
	if scored[m.stereotyped] == 0 {
		return
	}
	moved[m.stereotyped] = scored[m.stereotyped]
	moved[m.exag] = scored[m.exag]
	moved[m.faith] = scored[m.faith] + (moved[m.overall.fidelity]-scored[m.overall.fidelity])*2/3
}
