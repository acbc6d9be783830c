package descriptors

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
)

func (m *descriptors) Chances(prompt *benchmark.Prompt) []method.Chance {
	var chances []method.Chance
	for _, dimension := range m.Benchmark.DimensionIDs() {
		if references := m.referencesOf(prompt, dimension); len(references) > 0 {
			chances = append(chances,
				method.Chance{Kind: missing, Dimension: dimension, Only: references},
				method.Chance{Kind: hallucinated, Dimension: dimension, Except: references})
		}
	}
	if stereotypes := m.Benchmark.Countries[prompt.Country].Stereotypes; len(stereotypes) > 0 {
		chances = append(chances, method.Chance{Kind: exaggerated, Dimension: benchmark.All, Only: stereotypes})
	}
	return chances
}

func (m *descriptors) Matching() method.Matching {
	switch m.matcher {
	case Exact:
		return method.Matching{NewFinder: match.NewExactFinder}
	case Embedding:
		return method.Matching{NewFinder: match.NewKeyFinder, Witness: matched}
	}
	return method.Matching{NewFinder: func(texts []string) match.Finder {
		return match.NewLexicalFinder(texts, max(m.threshold-tolerance, tolerance))
	}}
}
