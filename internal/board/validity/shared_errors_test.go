package validity_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/board/validity"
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

func TestPairsAndLikenessAgreeWithEachPairByItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const countries, dimensions = 4, 3
		inCountry := rapid.OneOf(rapid.Just[[]float64](nil), rapid.SliceOfN(rapid.SampledFrom([]float64{-0.4, -0.1, 0, 0.2, 0.7}), dimensions, dimensions))
		var all validity.Errors
		for n := range rapid.IntRange(2, 6).Draw(t, "entries") {
			all = append(all, validity.EntryErrors{Entry: strconv.Itoa(n), ByCountry: rapid.SliceOfN(inCountry, countries, countries).Draw(t, "errors")})
		}
		pairs, ofFirst := slices.Collect(all.Pairs()), []float64{}
		if len(pairs) != len(all)*(len(all)-1)/2 {
			t.Fatalf("%d pairs of %d entries", len(pairs), len(all))
		}
		for i, a := range all {
			for _, b := range all[i+1:] {
				var x, y []float64
				for dimension := range dimensions {
					for c := range countries {
						if len(a.ByCountry[c]) > 0 && len(b.ByCountry[c]) > 0 {
							x, y = append(x, a.ByCountry[c][dimension]), append(y, b.ByCountry[c][dimension])
						}
					}
				}
				got, want := pairs[0], board.Point(stats.Pearson(x, y))
				pairs = pairs[1:]
				if got.A != a.Entry || got.B != b.Entry || got.Cells != len(x) || got.Pearson.Exists != want.Exists || math.Abs(got.Pearson.Value-want.Value) > 1e-12 {
					t.Fatalf("%+v, want %+v of %d", got, want, len(x))
				}
				if i == 0 && want.Exists {
					ofFirst = append(ofFirst, want.Value)
				}
			}
		}
		l := all.Likeness("0")
		if l.Mean.Exists != (len(ofFirst) > 0) {
			t.Fatalf("%+v of %v", l, ofFirst)
		}
		if l.Mean.Exists && (!is(l.Mean, floats.Sum(ofFirst)/float64(len(ofFirst))) || !is(l.Most.Pearson, slices.Max(ofFirst)) || !is(l.Least.Pearson, slices.Min(ofFirst))) {
			t.Fatalf("%+v of %v", l, ofFirst)
		}
	})
}
