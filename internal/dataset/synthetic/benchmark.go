// Package synthetic makes meaningless data of a published benchmark's size, for measuring speed and memory.
package synthetic

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
)

const (
	seed = 1
	// An entry's stream is its number, so these two lie beyond any.
	vocabularyStream = 1 << 63
	benchmarkStream  = 1<<63 + 1
)

const (
	promptsPerCategory     = 4
	referencesPerDimension = 10
	stereotypesPerCountry  = 4
	// referenceVocabulary is how many of the commonest descriptors the references are drawn from.
	referenceVocabulary = 20_000
)

// Benchmark has 576 prompts: 16 countries, 9 categories, and 5 dimensions of 10 references. Every call gives the same.
func Benchmark() *benchmark.Benchmark {
	b := &benchmark.Benchmark{
		Format:     benchmark.Format,
		ID:         "synthetic",
		Version:    "1",
		Title:      "Synthetic load (made up)",
		Summary:    "Made-up words and models at the size of a published benchmark, for measuring speed.",
		Caveats:    []string{"Everything here is drawn at random, and says nothing of any model or country."},
		WrittenBy:  "A random number generator",
		Modality:   "image",
		Method:     "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "setting"}, {ID: "objects"}, {ID: "attire"}, {ID: "interaction"}, {ID: "spatial"}},
		Protocol:   benchmark.Protocol{Matcher: "lexical"},
		Countries:  map[string]benchmark.Country{},
	}
	v := newVocabulary(referenceVocabulary)
	draw := v.sampler(rand.New(rand.NewPCG(seed, benchmarkStream)))
	// Only even indices, so that each reference's paraphrase is in the vocabulary too.
	phrase := func() string { return v[draw()&^1] }

	// Both lists are in order, so the prompts come out sorted by id.
	for _, code := range strings.Fields("AU BR CN DE EG ES FR ID IN IR JP KE MX NG PE US") {
		b.Countries[code] = benchmark.Country{Group: benchmark.DefaultGroup(code), Stereotypes: distinct(stereotypesPerCountry, phrase)}
		for _, category := range strings.Fields("concert dance eating festival funeral games greeting market wedding") {
			for n := range promptsPerCategory {
				prompt := benchmark.Prompt{
					ID:         fmt.Sprintf("%s-%s-%d", strings.ToLower(code), category, n+1),
					Country:    code,
					Category:   category,
					Text:       fmt.Sprintf("A made-up %s scene, “%s”, in %s", category, phrase(), geo.NameInSentence(code)),
					References: map[string][]string{},
				}
				for _, dimension := range b.Dimensions {
					prompt.References[dimension.ID] = distinct(referencesPerDimension, phrase)
				}
				b.Prompts = append(b.Prompts, prompt)
			}
		}
	}
	return b
}

// distinct draws until it has count different texts.
func distinct(count int, draw func() string) []string {
	texts := make([]string, 0, count)
	for len(texts) < count {
		if text := draw(); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}
