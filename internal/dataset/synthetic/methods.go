package synthetic

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// Methods lists the methods for which there is a made-up benchmark.
var Methods = []string{"descriptors", "questions", "ratings", "facets"}

const questionsPerDimension = 3

// BenchmarkOf has Benchmark's prompts and countries, for one of the Methods. Questions has 9 to a prompt, ratings has
// 4 scales, and facets has 11 facets.
func BenchmarkOf(method string) *benchmark.Benchmark {
	b := Benchmark()
	if method == b.Method {
		return b
	}
	b.Method, b.Protocol = method, benchmark.Protocol{}
	for i := range b.Prompts {
		b.Prompts[i].References = nil
	}
	for code, country := range b.Countries {
		b.Countries[code] = benchmark.Country{Group: country.Group}
	}
	switch method {
	case "questions":
		b.Dimensions = dimensions("identity behaviour context")
		addQuestions(b)
	case "ratings":
		b.Dimensions = dimensions("overall alignment quality realism")
		for i := range b.Dimensions {
			b.Dimensions[i].Scale = &benchmark.Scale{1, 5}
		}
		b.Protocol.Expectations = true
	case "facets":
		b.Modality = "text"
		b.Dimensions = dimensions("architecture arts clothing cuisine customs festivals history language religion sport values")
		addImportance(b)
	}
	return b
}

func dimensions(ids string) []benchmark.Dimension {
	return lists.Map(strings.Fields(ids), func(id string) benchmark.Dimension { return benchmark.Dimension{ID: id} })
}

func addQuestions(b *benchmark.Benchmark) {
	random := rand.New(rand.NewPCG(seed, benchmarkStream))
	for i := range b.Prompts {
		for _, dimension := range b.Dimensions {
			for n := range questionsPerDimension {
				b.Prompts[i].Questions = append(b.Prompts[i].Questions, benchmark.Question{
					ID: fmt.Sprint(dimension.ID, n+1), Dimension: dimension.ID,
					Text: fmt.Sprintf("Is there a %s %s?", word(random.IntN(wordCount)), word(random.IntN(wordCount))),
				})
			}
		}
	}
}

func addImportance(b *benchmark.Benchmark) {
	random := rand.New(rand.NewPCG(seed, benchmarkStream))
	for _, code := range b.CountryCodes() {
		country := b.Countries[code]
		country.Importance, country.Distance = map[string]float64{}, new(float64(random.IntN(100))/100)
		for i, facet := range b.Dimensions {
			country.Importance[facet.ID] = float64(1 + i + random.IntN(8))
		}
		b.Countries[code] = country
	}
}
