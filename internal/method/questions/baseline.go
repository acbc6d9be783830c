package questions

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

// Baseline is a judge that always says no. Where every question expects the same answer, such a judge would earn
// nothing or everything, which says nothing of any model.
func (m *questions) Baseline() method.Baseline {
	var expectsYes, expectsNo, hasScale bool
	for _, prompt := range m.Benchmark.Prompts {
		for _, question := range prompt.Questions {
			switch {
			case question.Scale != nil:
				hasScale = true
			case question.Expect == "no":
				expectsNo = true
			default:
				expectsYes = true
			}
		}
	}
	if !expectsYes || !expectsNo {
		return method.Baseline{Explanation: "A judge that always says no is a yardstick only where some questions expect yes " +
			"and others expect no, and that is not so here."}
	}
	baseline := method.Baseline{
		Description: "A judge that always says no",
		Explanation: "Some questions expect yes and others no, so a judge that says no without looking earns the credit for " +
			"the second kind. Its answers are scored as any others are.",
	}
	if hasScale {
		baseline.Explanation += " On a scale it gives the lowest value, which earns nothing."
	}
	for i := range m.Benchmark.Prompts {
		prompt := &m.Benchmark.Prompts[i]
		sample := method.SampleResult{Tally: m.Description.Layout.NewTally()}
		m.scoreSample(prompt, alwaysNo(prompt), &sample)
		baseline.Tallies = append(baseline.Tallies, sample.Tally)
	}
	return baseline
}

func alwaysNo(prompt *benchmark.Prompt) Evidence {
	evidence := Evidence{Answers: map[string]*float64{}}
	for _, question := range prompt.Questions {
		no := 0.0
		if question.Scale != nil {
			no = question.Scale[0]
		}
		evidence.Answers[question.ID] = &no
	}
	return evidence
}
