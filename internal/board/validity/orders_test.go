package validity_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/validity"
)

func orderOf(analysis *validity.Analysis, yardstick validity.Yardstick) validity.Order {
	if at := slices.IndexFunc(analysis.Orders, func(o validity.Order) bool { return o.Yardstick == yardstick }); at >= 0 {
		return analysis.Orders[at]
	}
	return validity.Order{}
}

func TestOrdersGoFromSamplesToPromptsToCountedCountries(t *testing.T) {
	bundle, points := noisy(t, 2)
	analysis := analyse(t, bundle)
	for _, yardstick := range []validity.Yardstick{score, people, gloss} {
		var means []float64
		for model := range models {
			var countries []float64
			for _, code := range counted {
				byPrompt, prompts := map[string][]float64{}, []float64{}
				for _, p := range points {
					if value, has := p.values[yardstick]; has && p.model == model && p.prompt.Country == code {
						byPrompt[p.prompt.ID] = append(byPrompt[p.prompt.ID], value)
					}
				}
				for _, values := range byPrompt {
					prompts = append(prompts, stat.Mean(values, nil))
				}
				countries = append(countries, stat.Mean(prompts, nil))
			}
			means = append(means, stat.Mean(countries, nil))
		}
		for model, mean := range means {
			rank := 1 + floats.Count(func(other float64) bool { return order(other, mean) > 0 }, means)
			if place, _ := orderOf(analysis, yardstick).Place(models[model]); place.Rank != rank || order(place.Value, mean) != 0 {
				t.Errorf("%v: %+v, want rank %d with %g", yardstick, place, rank, mean)
			}
		}
	}
}

func TestInversionsNeedNoHumanScores(t *testing.T) {
	for name, c := range map[string]struct {
		glosses []float64
		want    []validity.Inversion
	}{
		"the same order":   {[]float64{1, 2, 3}, nil},
		"the worst shines": {[]float64{3, 1, 2}, []validity.Inversion{{Entry: models[0], First: gloss, Last: score}}},
		"the reverse":      {[]float64{3, 2, 1}, []validity.Inversion{{Entry: models[0], First: gloss, Last: score}, {Entry: models[2], First: score, Last: gloss}}},
		"a tie for first":  {[]float64{3, 3, 3}, nil},
	} {
		analysis := analyse(t, answered(t, func(model int, _ benchmark.Prompt) (float64, *float64, map[string]float64) {
			return float64(model) / 2, nil, map[string]float64{"gloss": c.glosses[model]}
		}))
		if got := analysis.Inversions(); !slices.Equal(got, c.want) || len(analysis.Correlations) > 0 || len(orderOf(analysis, gloss).Places) != 3 {
			t.Errorf("%s: %+v in %+v", name, got, analysis)
		}
	}
}

func TestFiguresOverFewerCountriesHaveNoPlace(t *testing.T) {
	bundle := answered(t, func(model int, prompt benchmark.Prompt) (float64, *float64, map[string]float64) {
		if model == 0 && prompt.Country != "FR" {
			return 0, nil, nil
		}
		return float64(model) / 2, nil, map[string]float64{"gloss": map[bool]float64{true: 9, false: 1}[prompt.Country == "FR"]}
	})
	bundle.Runs[1].Samples = bundle.Runs[1].Samples[5:]
	analysis := analyse(t, bundle)
	if places := orderOf(analysis, score).Places; len(places) != 2 || places[0].Entry != models[2] || places[1].Entry != models[0] {
		t.Errorf("an entry that lacks prompts is ordered: %+v", places)
	}
	if places := orderOf(analysis, gloss).Places; len(places) != 1 || len(analysis.Inversions()) > 0 {
		t.Errorf("a mean over France alone stands against one over four countries: %+v", places)
	}
}
