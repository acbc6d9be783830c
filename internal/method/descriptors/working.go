package descriptors

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// Working goes by the findings, as the marks do.
func (m *descriptors) Working(prompt *benchmark.Prompt, sample benchmark.Sample, findings []benchmark.Finding) (method.Working, error) {
	all, err := m.Marks(prompt, sample, findings)
	if err != nil || len(all) == 0 {
		return method.Working{}, err
	}
	tally := m.Recount(findings)
	var steps []method.Step
	var fidelities []float64
	for _, marks := range all {
		steps = append(steps, m.dimensionSteps(marks, tally)...)
		fidelities = append(fidelities, steps[len(steps)-1].Value)
	}
	fidelity := stat.Mean(fidelities, nil)
	steps = append(steps, m.overallStep("fidelity", method.MeanOf(fidelities, method.Percent), fidelity))
	if stereotypes := ofKinds(findings, benchmark.All, exaggerated, restrained); len(stereotypes) > 0 {
		exag := m.exaggerationStep(lists.Map(stereotypes, func(f benchmark.Finding) float64 { return f.Measure }))
		sum := fmt.Sprintf("(2 × %s + 100%% − %s) ÷ 3", method.Percent(fidelity), method.Percent(exag.Value))
		steps = append(steps, exag, m.overallStep("faith", sum, (2*fidelity+1-exag.Value)/3))
	}
	return method.Working{Steps: steps, Pooling: method.ByPrompt}, nil
}

func (m *descriptors) overallStep(metric, sum string, value float64) method.Step {
	return m.Description.StepTo(method.Overall(metric), method.WholeSample, sum, value)
}

// dimensionSteps ends with the dimension's fidelity.
func (m *descriptors) dimensionSteps(marks method.Marks, tally method.Tally) []method.Step {
	step := func(metric, sum, of string) method.Step {
		key := method.Key{Metric: metric, Dimension: marks.Dimension.ID}
		s := m.Description.StepTo(key, marks.Dimension.Name(), sum, m.Description.Figure(key).ValueOf("", tally))
		s.Of = of
		return s
	}
	references, described := marks.References, marks.Descriptors
	align := step("align", method.OutOf(references.Count(method.Matched), len(references.Words)), "references matched")
	against := step("silent", "", "The sample has no descriptor here")
	if len(described.Words) > 0 {
		against = step("hal", method.OutOf(described.Count(method.Hallucinated), len(described.Words)), "descriptors not in the list")
	}
	sum := fmt.Sprintf("(%s + 100%% − %s) ÷ 2", method.Percent(align.Value), method.Percent(against.Value))
	return []method.Step{align, against, step("fidelity", sum, "")}
}

func (m *descriptors) exaggerationStep(excesses []float64) method.Step {
	if m.Benchmark.Protocol.Exaggeration == meanExcess {
		return m.overallStep("exag", method.MeanOf(excesses, method.Percent), stat.Mean(excesses, nil))
	}
	return m.overallStep("exag", "the largest of "+strings.Join(lists.Map(excesses, method.Percent), ", "), slices.Max(excesses))
}
