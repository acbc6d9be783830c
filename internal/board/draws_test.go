package board_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/dataset/dishes"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
	"cultureboard/internal/method"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/method/scoring"
)

// population holds, for each group and each of two models, the value of every prompt that could have been asked.
type population map[benchmark.Group][2][]float64

func madeUpPopulation(value func(random *rand.Rand, ease float64) float64) population {
	random, p := rand.New(rand.NewPCG(1, 2)), population{}
	for i, group := range []benchmark.Group{benchmark.North, benchmark.South} {
		var a, b []float64
		for range 2000 {
			ease := 0.3 - 0.1*float64(i) + 0.2*(random.Float64()-0.5)
			a, b = append(a, value(random, ease)), append(b, value(random, ease+0.05))
		}
		p[group] = [2][]float64{a, b}
	}
	return p
}

// dishesPopulation is the fidelity of two real models on each dish.
func dishesPopulation(t *testing.T) population {
	bundles, err := dishes.Build(upstream.NewFolder(datatest.Files(t, "world-wide-dishes"), nil))
	if err != nil {
		t.Fatal(err)
	}
	text := bundles[1]
	frame, p := boardtest.Frame(t, text.Benchmark), population{}
	for model, run := range text.Runs[:2] {
		scored, err := scoring.Score(t.Context(), text.Benchmark, frame.Method, run.Samples, method.Tools{})
		if err != nil {
			t.Fatal(err)
		}
		for at, prompt := range text.Benchmark.Prompts {
			group := frame.Country(prompt.Country).Group
			values := p[group]
			fidelity := frame.PromptValue(&board.Entry{Tallies: scored.Tallies}, frame.Figure(method.Overall("fidelity")), at)
			values[model] = append(values[model], fidelity.Value)
			p[group] = values
		}
	}
	return p
}

// covers gives, for a country, a mean, a gap and a paired difference, the share of made-up studies whose interval holds the truth.
// The view has countries of the sizes given, North and South by turns, and the rest of the benchmark has 200 prompts.
func (p population) covers(t *testing.T, sizes []int) map[string]float64 {
	const trials = 400
	codes := []string{"FR", "NG", "DE", "IR", "JP", "IN", "PL", "BR", "SE", "KE", "IT"}[:len(sizes)]
	shape := boardtest.Values{"US": make([]float64, 100), "ZA": make([]float64, 100)}
	truth := func(code string, model int) float64 { return stat.Mean(p[benchmark.DefaultGroup(code)][model], nil) }
	var mean, difference float64
	for i, code := range codes {
		shape[code] = make([]float64, sizes[i])
		mean += truth(code, 0) / float64(len(codes))
		difference += (truth(code, 0) - truth(code, 1)) / float64(len(codes))
	}
	frame := boardtest.Frame(t, boardtest.Benchmark(shape))
	query := board.Query{Figure: frame.Figure(method.Overall("score")), Filter: board.Filter{Country: board.JoinCountries(codes)}}
	a, b := boardtest.Entry(t, frame, "A", shape), boardtest.Entry(t, frame, "B", shape)
	sum := frame.Layout.Names()[query.Figure.Slots[1]]

	random, covered := rand.New(rand.NewPCG(3, 4)), map[string]float64{}
	count := func(what string, got board.Estimate, want float64) {
		covered[what] += method.OneIf(got.Decides() && got.Low <= want && want <= got.High) / trials
	}
	for trial := range trials {
		for at, prompt := range frame.Benchmark.Prompts {
			values := p[frame.Country(prompt.Country).Group]
			asked := random.IntN(len(values[0]))
			a.Tallies[sum][at], b.Tallies[sum][at] = values[0][asked], values[1][asked]
		}
		result := frame.Column([]*board.Entry{a}, query.Figure, query.Filter, board.AllIntervals)[0]
		code := codes[trial%len(codes)]
		count("country", result.Countries[code], truth(code, 0))
		count("mean", result.All, mean)
		count("gap", result.Gap, truth("FR", 0)-truth("NG", 0))
		count("difference", frame.Difference(a, b, query).Difference, difference)
	}
	return covered
}

func TestIntervalsHoldTheTruthAsOftenAsTheySay(t *testing.T) {
	shapes := [][]int{
		{2, 2}, {4, 4}, {7, 7}, {1, 1, 1, 1, 3}, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2}, {4, 4, 4, 4, 7, 23, 24},
	}
	for name, c := range map[string]struct {
		population func(*testing.T) population
		most       float64
	}{
		"dishes-text": {dishesPopulation, 0.99},
		"smooth values": {func(*testing.T) population {
			return madeUpPopulation(func(r *rand.Rand, ease float64) float64 { return ease + 0.5*r.Float64()*r.Float64() })
		}, 0.99},
		// One yes or no says so little that its interval nearly always holds the truth.
		"yes or no, mostly no": {func(*testing.T) population {
			return madeUpPopulation(func(r *rand.Rand, ease float64) float64 { return method.OneIf(r.Float64() < ease) })
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			p := c.population(t)
			for _, sizes := range shapes {
				covered := p.covers(t, sizes)
				t.Logf("%v: country %.3f, mean %.3f, gap %.3f, difference %.3f",
					sizes, covered["country"], covered["mean"], covered["gap"], covered["difference"])
				for what, share := range covered {
					if share < 0.90 || share > c.most+1e-9 {
						t.Errorf("with countries of %v prompts, the interval of a %s holds the truth in %.1f%%", sizes, what, 100*share)
					}
				}
			}
		})
	}
}

func TestOneOddPromptInAnEvenBenchmarkIsNotTakenForCertain(t *testing.T) {
	values := boardtest.Values{"US": {0.5}, "FR": {0}, "JP": {0}, "NG": make([]float64, 200), "KE": make([]float64, 200)}
	values["NG"][0] = 0.5
	frame := boardtest.Frame(t, boardtest.Benchmark(values))
	row := boardtest.Table(frame, board.Filter{}, boardtest.Entry(t, frame, "A", values)).Row("A")
	if us := row.Countries["US"]; us.Low > 0.05 || us.High < 0.95 {
		t.Errorf("one prompt gives %+v", us)
	}
	if row.Gap.Low > 0.01 {
		t.Errorf("the gap is %+v", row.Gap)
	}
}

func TestUnderTenPromptsInAllDecideNothing(t *testing.T) {
	for prompts, decides := range map[int]bool{4: false, 5: true} {
		high, low := make([]float64, prompts), make([]float64, prompts)
		for i := range prompts {
			high[i], low[i] = 0.9+0.01*float64(i), 0.01*float64(i)
		}
		values := boardtest.Values{"FR": high, "NG": {0, 0, 0, 0.1, 0.1}}
		frame := boardtest.Frame(t, boardtest.Benchmark(values))
		a, b := boardtest.Entry(t, frame, "A", values), boardtest.Entry(t, frame, "B", boardtest.Values{"FR": low, "NG": values["NG"]})
		table := boardtest.Table(frame, board.Filter{}, a, b)
		row, difference := table.Row("A"), frame.Difference(a, b, table.Query).Difference
		got := fmt.Sprint(row.Gap.HasInterval, row.RankWorst == 1, table.Verdict(row) != board.NoVerdict, difference.Sign() == 1)
		if want := fmt.Sprint(true, decides, decides, decides); got != want {
			t.Errorf("with %d prompts, an interval, a sure rank, a verdict and a clear difference: %s, want %s", prompts+5, got, want)
		}
	}
}

func TestAMixHasAnIntervalRoundItsFigureOrNone(t *testing.T) {
	names := []string{"food", "music", "faith", "dress", "sport"}
	rapid.Check(t, func(r *rapid.T) {
		sizes := map[string]int{"FR": rapid.IntRange(8, 14).Draw(r, "FR"), "NG": rapid.IntRange(8, 14).Draw(r, "NG")}
		b := boardtest.Benchmark(boardtest.Values{"FR": make([]float64, sizes["FR"]), "NG": make([]float64, sizes["NG"])})
		b.Method, b.Dimensions = "facets", nil
		importance := map[string]float64{}
		for i, name := range names {
			b.Dimensions = append(b.Dimensions, benchmark.Dimension{ID: name})
			importance[name] = float64(1 + i)
		}
		for code := range sizes {
			b.Countries[code] = benchmark.Country{Group: benchmark.DefaultGroup(code), Importance: importance}
		}
		row := oneEntry(t, b, board.Filter{}, func(int, benchmark.Prompt) facets.Evidence {
			return facets.Evidence{Facets: rapid.SliceOfDistinct(rapid.SampledFrom(names), rapid.ID).Draw(r, "facets")}
		}).Row("A")
		north, south := sizes["FR"] >= 10, sizes["NG"] >= 10
		for scope, wanted := range map[string]bool{
			"FR": north, "north": north, "NG": south, "south": south, "all": north && south, "gap": north && south,
		} {
			got := row.In(scope)
			if got.HasInterval != wanted || wanted && (got.Value < got.Low || got.Value > got.High || scope != "gap" && got.High > 1) {
				r.Fatalf("with %v prompts, %s is %+v", sizes, scope, got)
			}
		}
	})
}

// A perfect mix is the case in which every draw falls short of the figure.
func TestAMixsDrawsAreMovedToItsFigure(t *testing.T) {
	b := boardtest.Benchmark(boardtest.Values{"FR": make([]float64, 12)})
	b.Method, b.Dimensions = "facets", []benchmark.Dimension{{ID: "food"}, {ID: "music"}, {ID: "faith"}}
	b.Countries["FR"] = benchmark.Country{Group: benchmark.North, Importance: map[string]float64{"food": 1, "music": 1, "faith": 1}}
	table := oneEntry(t, b, board.Filter{}, func(at int, _ benchmark.Prompt) facets.Evidence {
		return facets.Evidence{Facets: []string{b.Dimensions[at%3].ID}}
	})
	flatness := table.Board.Column(table.Board.Scored, table.Board.Figure(method.Overall("flatness")), board.Filter{}, board.WideIntervals)[0].All
	if math.Abs(flatness.Value) > 1e-9 || flatness.Low > -0.01 || flatness.High < 0.01 {
		t.Errorf("the flatness of a perfect mix is %+v; want an interval on both sides of 0", flatness)
	}
}
