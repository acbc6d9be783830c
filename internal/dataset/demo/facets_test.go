package demo_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/facets"
)

func shares(b *benchmark.Benchmark, weights map[string]float64) []float64 {
	var vector []float64
	for _, facet := range b.DimensionIDs() {
		vector = append(vector, weights[facet])
	}
	floats.Scale(1/floats.Sum(vector), vector)
	return vector
}

func TestEachFacetOfAnAnswerIsOneSentenceOfItsText(t *testing.T) {
	made := bundle(t, "demo-facets")
	type place struct{ country, facet string }
	said := map[place]string{}
	for _, run := range made.Runs {
		for _, sample := range run.Samples {
			mentioned := evidenceOf[facets.Evidence](t, sample).Facets
			text, labelled := strings.CutPrefix(sample.Text, "Made-up answer: ")
			sentences := strings.Split(strings.TrimSuffix(text, "."), ". ")
			if !labelled || len(sentences) != len(mentioned) {
				t.Fatalf("facets %q, text %q", mentioned, sample.Text)
			}
			for i, facet := range mentioned {
				at := place{promptOf(t, made.Benchmark, sample).Country, facet}
				if earlier, seen := said[at]; sentences[i] == "" || seen && earlier != sentences[i] {
					t.Fatalf("%v is both %q and %q", at, earlier, sentences[i])
				}
				said[at] = sentences[i]
			}
		}
	}
}

func TestTextModelsHaveTheirCharacters(t *testing.T) {
	made := bundle(t, "demo-facets")
	b := made.Benchmark
	var errorsByModel [][]float64
	againstDistance := map[string]float64{}
	for _, run := range made.Runs {
		mentions := map[string]map[string]float64{}
		for _, sample := range run.Samples {
			country := promptOf(t, b, sample).Country
			if mentions[country] == nil {
				mentions[country] = map[string]float64{}
			}
			for _, facet := range evidenceOf[facets.Evidence](t, sample).Facets {
				mentions[country][facet]++
			}
		}
		var pearsons, distances, flatness, errors []float64
		for _, code := range slices.Sorted(maps.Keys(b.Countries)) {
			model, people := shares(b, mentions[code]), shares(b, b.Countries[code].Importance)
			pearsons, distances = append(pearsons, correlation(model, people)), append(distances, *b.Countries[code].Distance)
			flatness = append(flatness, stat.Entropy(model)-stat.Entropy(people))
			errors = append(errors, floats.SubTo(make([]float64, len(model)), model, people)...)
		}
		againstDistance[run.Details.Model] = correlation(distances, pearsons)
		errorsByModel = append(errorsByModel, errors)
		t.Logf("%s: pearson %.3f, against distance %.2f", run.Details.Model, mean(pearsons), againstDistance[run.Details.Model])
		if mean(flatness) < 0.05 {
			t.Errorf("%s does not flatten: %.3f", run.Details.Model, mean(flatness))
		}
	}
	for i, errors := range errorsByModel {
		for j := range i {
			if shared := correlation(errors, errorsByModel[j]); shared < 0.6 {
				t.Errorf("the errors of models %d and %d correlate by only %.2f", i, j, shared)
			}
		}
	}
	if againstDistance["Quillbarrow 4"] > -0.8 || math.Abs(againstDistance["Inkwhistle Large"]) > 0.3 {
		t.Errorf("correlation with distance: %v; want one falling and one steady", againstDistance)
	}
}
