package synthetic

import (
	"fmt"
	"math"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/method/ratings"
)

const (
	descriptorsPerDimension = 8
	ratersPerSample         = 2
	ratersPerCountry        = 20
)

// evidence draws what the benchmark's method reads of one sample. The higher the hit rate, the better the sample.
func (m model) evidence(b *benchmark.Benchmark, prompt benchmark.Prompt, hitRate float64) any {
	switch b.Method {
	case "questions":
		return m.answers(prompt, hitRate)
	case "ratings":
		return m.ratings(b, prompt, hitRate)
	case "facets":
		return m.facets(b, prompt, hitRate)
	}
	return m.descriptors(b, prompt, hitRate)
}

func (m model) descriptors(b *benchmark.Benchmark, prompt benchmark.Prompt, hitRate float64) descriptors.Evidence {
	evidence := descriptors.Evidence{Descriptors: map[string][]string{}, Excess: map[string]float64{}}
	for _, dimension := range b.Dimensions {
		evidence.Descriptors[dimension.ID] = distinct(descriptorsPerDimension, func() string {
			return m.descriptor(prompt.References[dimension.ID], hitRate)
		})
	}
	for _, stereotype := range b.Countries[prompt.Country].Stereotypes {
		evidence.Excess[stereotype] = m.around(0, 0.12)
	}
	return evidence
}

func (m model) descriptor(references []string, hitRate float64) string {
	if len(references) == 0 || m.random.Float64() >= hitRate {
		return m.vocabulary[m.draw()]
	}
	reference := references[m.random.IntN(len(references))]
	if m.random.IntN(2) == 0 {
		return paraphrase(reference)
	}
	return reference
}

func (m model) answers(prompt benchmark.Prompt, hitRate float64) questions.Evidence {
	evidence := questions.Evidence{Answers: map[string]*float64{}}
	for _, question := range prompt.Questions {
		evidence.Answers[question.ID] = new(method.OneIf(m.random.Float64() < 2*hitRate))
	}
	return evidence
}

func (m model) ratings(b *benchmark.Benchmark, prompt benchmark.Prompt, hitRate float64) (evidence ratings.Evidence) {
	first := m.random.IntN(ratersPerCountry)
	for n := range ratersPerSample {
		rating := ratings.Rating{Rater: fmt.Sprint(prompt.Country, "-", (first+n)%ratersPerCountry), Scores: map[string]float64{}}
		for _, dimension := range b.Dimensions {
			rating.Scores[dimension.ID] = 1 + math.Round(4*m.around(1.8*hitRate, 0.2))
		}
		if m.random.Float64() > 2*hitRate {
			rating.Tags = []string{[]string{"explicit", "implicit"}[m.random.IntN(2)]}
			rating.Comment = "It lacks " + m.vocabulary[m.draw()] + "."
		}
		evidence.Ratings = append(evidence.Ratings, rating)
	}
	return evidence
}

func (m model) facets(b *benchmark.Benchmark, prompt benchmark.Prompt, hitRate float64) facets.Evidence {
	evidence := facets.Evidence{Facets: []string{}}
	for _, facet := range b.Dimensions {
		if m.random.Float64() < 0.15+hitRate*b.Countries[prompt.Country].Importance[facet.ID]/15 {
			evidence.Facets = append(evidence.Facets, facet.ID)
		}
	}
	return evidence
}
