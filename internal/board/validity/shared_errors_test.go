package validity_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/facets"
)

func TestSharedErrorsAndDistance(t *testing.T) {
	random, names := rand.New(rand.NewPCG(4, 0)), []string{"food", "music", "faith"}
	mentions := []map[string][]float64{{}, {}, {}}
	bundle := made(t, "facets", []benchmark.Dimension{{ID: names[0]}, {ID: names[1]}, {ID: names[2]}}, func(model int, prompt benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
		if mentions[model][prompt.Country] == nil {
			mentions[model][prompt.Country] = make([]float64, len(names))
		}
		var evidence facets.Evidence
		for _, at := range random.Perm(3)[:1+random.IntN(2)] {
			evidence.Facets = append(evidence.Facets, names[at])
			mentions[model][prompt.Country][at]++
		}
		return benchmark.WithEvidence(sample, evidence)
	})
	errors, headlines, distances := make([][]float64, 3), make([][]float64, 3), []float64{}
	for i, code := range bundle.Benchmark.CountryCodes() {
		country, weights := bundle.Benchmark.Countries[code], []float64{1, float64(2 + i), 4}
		if country.Importance = map[string]float64{names[0]: weights[0], names[1]: weights[1], names[2]: weights[2]}; code != "JP" {
			country.Distance = new(float64(i * i))
		}
		bundle.Benchmark.Countries[code] = country
		placed := code != "JP" && code != thinCode
		if placed {
			distances = append(distances, *country.Distance)
		}
		for model := range models {
			counts := mentions[model][code]
			for at := range names {
				errors[model] = append(errors[model], counts[at]/floats.Sum(counts)-weights[at]/floats.Sum(weights))
			}
			if r := pearson(counts, weights); placed {
				headlines[model] = append(headlines[model], map[bool]float64{false: r}[math.IsNaN(r)])
			}
		}
	}
	analysis := analyse(t, bundle)
	for a, model := range models {
		b := (a + 1) % 3
		if got, want := analysis.Errors.SharedWith(model)[b], pearson(errors[a], errors[b]); !got.Pearson.Exists || !is(got.Pearson, want) || got.Cells != 15 {
			t.Errorf("%s and %s share %+v, want %g", model, models[b], got, want)
		}
		if got, want := analysis.Distances[a], pearson(distances, headlines[a]); got.Entry != model || len(got.Points) != 3 || !got.Pearson.Exists || !is(got.Pearson, want) {
			t.Errorf("%+v, want %g", got, want)
		}
	}
}
