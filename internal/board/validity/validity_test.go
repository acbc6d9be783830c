package validity_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

var (
	score    = validity.Yardstick{Kind: validity.Ours, Key: method.Overall("score")}
	people   = validity.Yardstick{Kind: validity.People}
	gloss    = validity.Yardstick{Kind: validity.External, External: "gloss"}
	models   = []string{"Made-up A", "Made-up B", "Made-up C"}
	counted  = []string{"FR", "JP", "KE", "NG"}
	thinCode = "PE"
)

// made is a benchmark with a thin country, and samples from fill: up to three of each prompt for each model.
func made(t *testing.T, methodName string, dimensions []benchmark.Dimension, fill func(model int, prompt benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error)) benchmark.Bundle {
	b := boardtest.Benchmark(boardtest.Values{"FR": make([]float64, 5), "JP": make([]float64, 2), "KE": make([]float64, 3), "NG": make([]float64, 4), thinCode: {0}})
	b.Method, b.Dimensions, b.Protocol.MinPrompts = methodName, dimensions, 2
	bundle := benchmark.Bundle{Benchmark: b}
	for m, model := range models {
		run := benchmark.Run{Details: benchmark.Details{Model: model}}
		for p, prompt := range b.Prompts {
			if methodName == "questions" {
				b.Prompts[p].Questions = []benchmark.Question{{ID: "q", Dimension: dimensions[0].ID, Text: "Made up?"}}
			}
			for n := range 1 + (m+p)%3 {
				sample, err := fill(m, prompt, benchmark.Sample{Prompt: prompt.ID, ID: strconv.Itoa(n)})
				if err != nil {
					t.Fatal(err)
				}
				run.Samples = append(run.Samples, sample)
			}
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	return bundle
}

func answered(t *testing.T, values func(model int, prompt benchmark.Prompt) (credit float64, human *float64, external map[string]float64)) benchmark.Bundle {
	return made(t, "questions", []benchmark.Dimension{{ID: "identity"}}, func(model int, prompt benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
		var credit float64
		credit, sample.Human, sample.External = values(model, prompt)
		return benchmark.WithEvidence(sample, questions.Evidence{Answers: map[string]*float64{"q": &credit}})
	})
}

// analyse gives each entry its model's name as its id.
func analyse(t *testing.T, bundle benchmark.Bundle) *validity.Analysis {
	t.Helper()
	frame, blocks := boardtest.Frame(t, bundle.Benchmark), map[string][]scoring.Block{}
	var entries []*board.Entry
	for _, run := range bundle.Runs {
		scored, err := scoring.Score(t.Context(), frame.Benchmark, frame.Method, run.Samples, method.Tools{})
		if err != nil {
			t.Fatal(err)
		}
		blocks[run.Details.Model] = scored.Blocks
		entries = append(entries, &board.Entry{Entry: benchmark.Entry{ID: run.Details.Model, Details: run.Details, Evidence: benchmark.Recomputed}, Tallies: scored.Tallies})
	}
	analysis, err := validity.Analyse(t.Context(), board.New(frame, benchmark.Revision{}, entries), func(_ context.Context, entry *board.Entry) ([]scoring.Block, error) {
		return blocks[entry.ID], nil
	})
	if err == nil {
		_, err = json.Marshal(analysis)
	}
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

// point is the values that one sample has.
type point struct {
	model  int
	prompt benchmark.Prompt
	values map[validity.Yardstick]float64
}

func noisy(t *testing.T, seed uint64) (benchmark.Bundle, []point) {
	random := rand.New(rand.NewPCG(seed, 0))
	var points []point
	return answered(t, func(model int, prompt benchmark.Prompt) (credit float64, human *float64, external map[string]float64) {
		credit = float64(random.IntN(3+model)) / 4
		values := map[validity.Yardstick]float64{score: credit}
		if random.IntN(5) > 0 {
			human = new(math.Round(3*credit) + float64(random.IntN(3)))
			values[people] = *human
		}
		if random.IntN(6) > 0 {
			external = map[string]float64{"gloss": random.Float64() - credit}
			values[gloss] = external["gloss"]
		}
		points = append(points, point{model, prompt, values})
		return credit, human, external
	}), points
}

func TestCorrelationsEqualARecountInEachGroup(t *testing.T) {
	bundle, points := noisy(t, 1)
	b, analysis := bundle.Benchmark, analyse(t, bundle)
	drawn, places := map[string]*stats.Resample{}, map[string]int{}
	for _, country := range boardtest.Frame(t, b).Countries {
		drawn[country.Code] = stats.NewResample(b.ID, country.Code, len(country.Prompts), 200)
		for i, prompt := range country.Prompts {
			places[b.Prompts[prompt].ID] = i
		}
	}
	for _, yardstick := range []validity.Yardstick{score, gloss} {
		for _, scope := range []string{"all", "north", "south"} {
			pairs := func(times func(benchmark.Prompt) uint8) (x, y []float64) {
				for _, p := range points {
					value, has := p.values[yardstick]
					if human, judged := p.values[people]; has && judged && (scope == "all" || scope == string(b.Countries[p.prompt.Country].Group)) {
						for range times(p.prompt) {
							x, y = append(x, value), append(y, human)
						}
					}
				}
				return x, y
			}
			got := analysis.Correlation(yardstick, scope)
			x, y := pairs(func(benchmark.Prompt) uint8 { return 1 })
			if got.Samples != len(x) || !is(got.Spearman, spearman(x, y)) || !is(got.Kendall, kendall(x, y)) {
				t.Errorf("%+v, want %d samples, %g and %g", got, len(x), spearman(x, y), kendall(x, y))
			}
			var spearmans, kendalls []float64
			for draw := range 200 {
				x, y := pairs(func(prompt benchmark.Prompt) uint8 { return drawn[prompt.Country].Counts(places[prompt.ID])[draw] })
				spearmans, kendalls = append(spearmans, spearman(x, y)), append(kendalls, kendall(x, y))
			}
			for estimate, draws := range map[board.Estimate][]float64{got.Spearman: spearmans, got.Kendall: kendalls} {
				if low, high := stats.Interval(draws); math.Abs(estimate.Low-low)+math.Abs(estimate.High-high) > 1e-9 {
					t.Errorf("%v in %s: %+v, want %g to %g", yardstick, scope, estimate, low, high)
				}
			}
		}
	}
	if silent := analysis.Correlation(validity.Yardstick{Kind: validity.Ours, Key: method.Overall("silent")}, "all"); silent.Samples == 0 || silent.Spearman.Exists {
		t.Errorf("a metric that never varies has %+v", silent)
	}
}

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

func TestRatersAgreementPerCountryAndWhatIsHeldAgainstThem(t *testing.T) {
	random, units := rand.New(rand.NewPCG(3, 0)), map[[2]string][][]float64{}
	var glosses, fits []float64
	analysis := analyse(t, made(t, "ratings", []benchmark.Dimension{{ID: "fit", Scale: &benchmark.Scale{1, 5}}, {ID: "polish"}},
		func(_ int, prompt benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error) {
			var evidence ratings.Evidence
			given, level := map[string][]float64{}, random.IntN(3)
			for range 1 + random.IntN(3) {
				scores := map[string]float64{"fit": float64(1 + level + random.IntN(3))}
				if prompt.Country != "KE" && random.IntN(4) > 0 {
					scores["polish"] = float64(random.IntN(2))
				}
				for dimension, value := range scores {
					given[dimension] = append(given[dimension], value)
				}
				evidence.Ratings = append(evidence.Ratings, ratings.Rating{Scores: scores})
			}
			for dimension, values := range given {
				for _, scope := range []string{"all", prompt.Country} {
					if key := [2]string{dimension, scope}; len(values) > 1 {
						units[key] = append(units[key], values)
					}
				}
			}
			sample.External = map[string]float64{"gloss": float64(level) + random.Float64()}
			glosses, fits = append(glosses, sample.External["gloss"]), append(fits, stat.Mean(given["fit"], nil))
			return benchmark.WithEvidence(sample, evidence)
		}))
	if len(analysis.Agreements) != len(units) {
		t.Errorf("%d agreements, want %d", len(analysis.Agreements), len(units))
	}
	for key, of := range units {
		if got := analysis.Agreement(key[0], key[1]); got.Samples != len(of) || !is(got.Alpha, alpha(of)) {
			t.Errorf("%+v, want %g over %d samples", got, alpha(of), len(of))
		}
	}
	if got := analysis.Correlation(gloss, "all"); !is(got.Spearman, spearman(glosses, fits)) || analysis.Correlation(score, "all").Samples > 0 {
		t.Errorf("want the external metric, and not the rating itself, against the mean rating: %+v", analysis.Correlations)
	}
}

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
		if got, want := analysis.SharedError(model, models[b]), pearson(errors[a], errors[b]); !got.Exists || !is(got, want) || analysis.SharedErrors[a].Cells != 15 {
			t.Errorf("%s and %s share %+v, want %g", model, models[b], got, want)
		}
		if got, want := analysis.Distances[a], pearson(distances, headlines[a]); got.Entry != model || len(got.Points) != 3 || !got.Pearson.Exists || !is(got.Pearson, want) {
			t.Errorf("%+v, want %g", got, want)
		}
	}
}

func TestAnAnalysisIsWorkedOutOncePerRevision(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, opened := t.Context(), storetest.Open(t, config)
		must := func(err error) {
			if t.Helper(); err != nil {
				t.Fatal(err)
			}
		}
		bundle, _ := noisy(t, 5)
		publishUpTo := func(entries int) *board.Board {
			_, err := (&publish.Publisher{Store: opened, Limits: intake.DefaultLimits()}).AddBundles(ctx, []benchmark.Bundle{{Benchmark: bundle.Benchmark, Runs: bundle.Runs[:entries]}}, false)
			must(err)
			snapshot, err := catalog.New(opened).Snapshot(ctx)
			must(err)
			b, err := snapshot.Board(ctx, bundle.Benchmark.ID, catalog.Pin{})
			must(err)
			return b
		}
		afterRestart := func(b *board.Board) *validity.Analysis {
			analysis, err := catalog.New(opened).Validity(ctx, b)
			must(err)
			return analysis
		}
		first, second, third := publishUpTo(1), publishUpTo(2), publishUpTo(3)
		worked := afterRestart(first)
		if stored, err := opened.Analysis(ctx, first.Revision.ID, validity.Name); len(stored) == 0 || !reflect.DeepEqual(afterRestart(first), worked) {
			t.Errorf("the report did not come back from the store as it was: %v", err)
		}
		if places := fmt.Sprint(len(worked.Orders[0].Places), len(afterRestart(second).Orders[0].Places)); places != "1 2" {
			t.Errorf("the two revisions order %s entries", places)
		}
		must(opened.AddAnalysis(ctx, third.Revision.ID, validity.Name, []byte("{}")))
		if analysis := afterRestart(third); len(analysis.Orders) > 0 {
			t.Error("a stored report was worked out again")
		}
	})
}
