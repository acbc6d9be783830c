package validity_test

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/method"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/method/scoring"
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

// The statistics, straight from their definitions. One that does not exist is NaN.

func order(a, b float64) float64 {
	if math.Abs(a-b) < 1e-9 {
		return 0
	}
	return math.Copysign(1, a-b)
}

func pearson(x, y []float64) float64 {
	if len(x) < 2 || order(slices.Min(x), slices.Max(x)) == 0 || order(slices.Min(y), slices.Max(y)) == 0 {
		return math.NaN()
	}
	return stat.Correlation(x, y, nil)
}

func spearman(x, y []float64) float64 {
	ranks := func(values []float64) []float64 {
		centred := make([]float64, len(values))
		for i, value := range values {
			for _, other := range values {
				centred[i] += order(value, other) / 2
			}
		}
		return centred
	}
	return pearson(ranks(x), ranks(y))
}

func kendall(x, y []float64) float64 {
	var together, untiedX, untiedY float64
	for i := range x {
		for j := range i {
			a, b := order(x[i], x[j]), order(y[i], y[j])
			together, untiedX, untiedY = together+a*b, untiedX+a*a, untiedY+b*b
		}
	}
	return together / math.Sqrt(untiedX*untiedY)
}

func alpha(units [][]float64) float64 {
	disagreement := func(values []float64) (sum float64) {
		for _, a := range values {
			for _, b := range values {
				sum += (a - b) * (a - b)
			}
		}
		return sum / float64(len(values)-1)
	}
	observed := 0.0
	for _, unit := range units {
		observed += disagreement(unit)
	}
	return 1 - observed/disagreement(slices.Concat(units...))
}

func is(got board.Estimate, want float64) bool {
	return got.Exists != math.IsNaN(want) && (!got.Exists || math.Abs(got.Value-want) < 1e-9)
}
