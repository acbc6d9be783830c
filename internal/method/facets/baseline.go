package facets

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"cultureboard/internal/method"
)

// Baseline gives every country the mean of all countries' mixes.
func (m *facets) Baseline() method.Baseline {
	total, countries := make([]float64, len(m.Benchmark.Dimensions)), 0
	for _, code := range m.Benchmark.CountryCodes() {
		if floats.Sum(m.human[code]) > 0 {
			floats.Add(total, m.human[code])
			countries++
		}
	}
	if countries < 2 {
		return method.Baseline{Explanation: "The mean of all countries’ mixes is a yardstick only where there are several: " +
			"with one, it would be the right answer."}
	}
	baseline := method.Baseline{
		Description: "One mix for every country: the mean of people’s mixes",
		Explanation: fmt.Sprintf("It is the mean of people’s mixes in all %d countries, each counting once. "+
			"It is held against each country’s own mix, as a model’s is.", countries),
	}
	tally := m.Description.Layout.NewTally()
	tally[m.slots[0]] = 1
	for i, facet := range m.Benchmark.Dimensions {
		// Without rounding, a flat mean could differ in its last digits, and a correlation would make much of them.
		mean := scalar.Round(total[i]/float64(countries), 12)
		tally[m.slots[1+i]] = mean
		baseline.Answer = append(baseline.Answer, method.AnswerPart{Dimension: facet.ID, Texts: []string{fmt.Sprintf("%.1f%%", 100*mean)}})
	}
	baseline.Tallies = slices.Repeat([]method.Tally{tally}, len(m.Benchmark.Prompts))
	return baseline
}
