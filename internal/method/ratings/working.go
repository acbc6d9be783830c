package ratings

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Working is of the first scale, which gives the headline.
func (m *ratings) Working(_ *benchmark.Prompt, sample benchmark.Sample, _ []benchmark.Finding) (method.Working, error) {
	evidence, err := benchmark.EvidenceOf[Evidence](sample)
	first := m.Benchmark.Dimensions[0]
	var scores []float64
	for _, rating := range evidence.Ratings {
		if score, rated := rating.Scores[first.ID]; rated {
			scores = append(scores, score)
		}
	}
	if err != nil || len(scores) == 0 {
		return method.Working{}, err
	}
	return method.Working{Steps: m.stepsFrom(first, scores), Pooling: method.ByRating}, nil
}

func (m *ratings) stepsFrom(dimension benchmark.Dimension, scores []float64) []method.Step {
	scale, mean := dimension.Range(), stat.Mean(scores, nil)
	result := m.Description.StepTo(method.Overall("score"), dimension.Name(), method.MeanOf(scores, method.Number), scale.Unit(mean))
	// On a scale from 0 to 1, the mean is the figure already.
	if scale == (benchmark.Scale{0, 1}) {
		result.Of = "from " + text.Count(len(scores), "rating") + " on a scale of 0 to 1"
		return []method.Step{result}
	}
	given := method.Step{
		Part: result.Part, Name: "What raters gave", Sum: result.Sum, Of: fmt.Sprintf("on a scale of %g to %g", scale[0], scale[1]),
		Value: mean, Unit: method.Unit{Low: scale[0], High: scale[1], Decimals: 2},
	}
	low, high := method.Number(scale[0]), method.Number(scale[1])
	result.Sum = fmt.Sprintf("(%s − %s) ÷ (%s − %s)", method.Number(mean), low, high, low)
	return []method.Step{given, result}
}
