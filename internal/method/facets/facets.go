// Package facets compares the facets of culture that a model's texts mention with people's own (Cultural Authenticity).
package facets

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
)

// Evidence is what a results record says of one sample: the facets that it mentions.
type Evidence struct {
	Facets []string `json:"facets"`
}

// Extent counts mentions.
func (e Evidence) Extent() (values int, wordings []string) { return len(e.Facets), nil }

type facets struct {
	method.Base
	facets record.Choices
	// slots is the count of samples, then the count of mentions per facet.
	slots []int
	// human is each country's importance per facet, summing to 1.
	human map[string][]float64
}

// New binds the method to a benchmark.
func New(b *benchmark.Benchmark) method.Method {
	m := &facets{Base: method.Base{Benchmark: b}, human: map[string][]float64{}}
	m.facets = record.NewChoices("facet", b.DimensionIDs()...)
	m.slots = []int{m.Description.Layout.Slot("samples", benchmark.All)}
	for _, facet := range b.Dimensions {
		m.slots = append(m.slots, m.Description.Layout.Slot("mentions", facet.ID))
	}
	for code, country := range b.Countries {
		weights := make([]float64, len(b.Dimensions))
		for i, facet := range b.Dimensions {
			weights[i] = country.Importance[facet.ID]
		}
		total := floats.Sum(weights)
		for _, weight := range weights {
			m.human[code] = append(m.human[code], share(weight, total))
		}
	}
	m.describe()
	return m
}

func (m *facets) CheckBenchmark(file method.Positions) {
	if len(m.Benchmark.Dimensions) < 2 {
		file.Root.Field("dimensions").Fail("needs at least two facets to compare")
	}
	for _, code := range m.Benchmark.CountryCodes() {
		asked := slices.ContainsFunc(m.Benchmark.Prompts, func(p benchmark.Prompt) bool { return p.Country == code })
		if asked && floats.Sum(m.human[code]) == 0 {
			file.Country(code).Field("importance").Fail("is required for every country that has prompts, with at least one weight above 0")
		}
	}
}

func (m *facets) NewReader(method.Limits) method.Reader { return m }

func (m *facets) Read(_ *benchmark.Prompt, record *record.Value) method.Evidence {
	given := record.Field("facets")
	given.Require()
	evidence := Evidence{Facets: []string{}}
	for _, item := range given.AsNames(m.facets).Items() {
		if facet := m.facets.Optional(item); facet != "" && !slices.Contains(evidence.Facets, facet) {
			evidence.Facets = append(evidence.Facets, facet)
		}
	}
	return evidence
}

func (m *facets) Prune(_ *benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
	return method.EditEvidence(sample, func(e *Evidence) {
		e.Facets = slices.DeleteFunc(e.Facets, func(facet string) bool {
			_, found := m.facets.Find(facet)
			return !found
		})
	})
}

func (m *facets) NewScorer(context.Context, []benchmark.Sample, method.Tools) (method.Scorer, error) {
	return m, nil
}

// ScorePrompt pools: a country's vector counts samples, whichever prompt they answer.
func (m *facets) ScorePrompt(_ *benchmark.Prompt, samples []benchmark.Sample) (method.PromptResult, error) {
	return method.ScoreEach(&m.Description.Layout, samples, func(evidence Evidence, sample *method.SampleResult) {
		sample.Tally[m.slots[0]] = 1
		for i, facet := range m.Benchmark.Dimensions {
			sample.Tally[m.slots[1+i]] = method.OneIf(slices.Contains(evidence.Facets, facet.ID))
		}
	})
}
