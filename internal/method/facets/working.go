package facets

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// Working has the short form that a correlation takes where one side is all ones and zeros.
func (m *facets) Working(prompt *benchmark.Prompt, sample benchmark.Sample, _ []benchmark.Finding) (method.Working, error) {
	evidence, err := benchmark.EvidenceOf[Evidence](sample)
	if err != nil {
		return method.Working{}, err
	}
	human := m.human[prompt.Country]
	var mentioned []float64
	for i, facet := range m.Benchmark.Dimensions {
		if slices.Contains(evidence.Facets, facet.ID) {
			mentioned = append(mentioned, human[i])
		}
	}
	result := m.Description.StepTo(method.Overall("pearson"), method.WholeSample, "", 0)
	some, all := len(mentioned), len(human)
	if some == 0 || some == all || floats.Min(human) == floats.Max(human) {
		result.Of = "A correlation with a flat or empty mix is 0"
		return method.Working{Steps: []method.Step{result}, Pooling: method.ByMention}, nil
	}
	weight := method.Step{
		Part: "The facets that it mentions", Name: "People’s weight on them", Unit: method.Share,
		Sum: strings.Join(lists.Map(mentioned, method.Percent), " + "), Value: floats.Sum(mentioned),
	}
	even := method.Step{
		Part: weight.Part, Name: "Their weight if all were equal", Unit: method.Share,
		Sum: method.OutOf(some, all), Of: "facets", Value: float64(some) / float64(all),
	}
	own := method.Step{
		Part: "How uneven each side is", Name: "This sample", Unit: method.SmallNumber,
		Sum: fmt.Sprintf("√(%d × %d ÷ %d)", some, all-some, all), Value: math.Sqrt(float64(some*(all-some)) / float64(all)),
	}
	squares := lists.Map(human, func(weight float64) string { return method.Number(weight) + "²" })
	peoples := method.Step{
		Part: own.Part, Name: "People’s weights", Unit: method.SmallNumber,
		Sum:   fmt.Sprintf("√(%s − 1 ÷ %d)", strings.Join(squares, " + "), all),
		Value: math.Sqrt(max(0, floats.Dot(human, human)-1/float64(all))),
	}
	result.Sum = fmt.Sprintf("(%s − %s) ÷ (%s × %s)",
		method.Percent(weight.Value), method.Percent(even.Value), method.Number(own.Value), method.Number(peoples.Value))
	result.Value = share(weight.Value-even.Value, own.Value*peoples.Value)
	return method.Working{Steps: []method.Step{weight, even, own, peoples, result}, Pooling: method.ByMention}, nil
}
