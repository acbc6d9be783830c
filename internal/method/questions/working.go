package questions

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

func (m *questions) Working(prompt *benchmark.Prompt, sample benchmark.Sample, _ []benchmark.Finding) (method.Working, error) {
	answers, err := answersTo(prompt, sample)
	if err != nil {
		return method.Working{}, err
	}
	var steps []method.Step
	for _, dimension := range m.Benchmark.Dimensions {
		var credits, weights []float64
		for i, question := range prompt.Questions {
			if question.Dimension == dimension.ID {
				credits = append(credits, credit(question, answers[i]))
				weights = append(weights, cmp.Or(question.Weight, 1))
			}
		}
		if len(credits) > 0 {
			steps = append(steps, m.dimensionStep(dimension, credits, weights))
		}
	}
	scores := lists.Map(steps, func(step method.Step) float64 { return step.Value })
	whole := m.Description.StepTo(method.Overall("score"), method.WholeSample, method.MeanOf(scores, method.Percent), stat.Mean(scores, nil))
	return method.Working{Steps: append(steps, whole), Pooling: method.ByPrompt}, nil
}

func (m *questions) dimensionStep(dimension benchmark.Dimension, credits, weights []float64) method.Step {
	key := method.Key{Metric: "score", Dimension: dimension.ID}
	step := m.Description.StepTo(key, "Each dimension", "", stat.Mean(credits, weights))
	step.Name = dimension.Name()
	switch {
	case slices.Min(weights) != slices.Max(weights):
		terms := make([]string, len(credits))
		for i := range credits {
			terms[i] = method.Number(weights[i]) + " × " + method.Percent(credits[i])
		}
		step.Sum = "(" + strings.Join(terms, " + ") + ") ÷ " + method.Number(floats.Sum(weights))
	case slices.ContainsFunc(credits, func(earned float64) bool { return earned != 0 && earned != 1 }):
		step.Sum, step.Of = method.MeanOf(credits, method.Percent), "of the credit"
	default:
		step.Sum, step.Of = method.OutOf(int(floats.Sum(credits)), len(credits)), "questions answered as expected"
	}
	return step
}
