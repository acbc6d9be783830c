package board_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/scoring"
)

// emptyBoard has two prompts in each of France and Nigeria, which edit makes fit for a method.
func emptyBoard(t *testing.T, methodName string, edit func(b *benchmark.Benchmark)) *board.Board {
	b := boardtest.Benchmark(boardtest.Values{"FR": {0, 0}, "NG": {0, 0}})
	b.Method, b.Dimensions = methodName, []benchmark.Dimension{{ID: "a"}, {ID: "b"}}
	edit(b)
	return board.New(boardtest.Frame(t, b), benchmark.Revision{}, nil)
}

func withReferences(lists ...[]string) func(*benchmark.Benchmark) {
	return func(b *benchmark.Benchmark) {
		for i, list := range lists {
			b.Prompts[i].References = map[string][]string{"a": list}
		}
	}
}

func withQuestions(questions ...benchmark.Question) func(*benchmark.Benchmark) {
	return func(b *benchmark.Benchmark) {
		for i := range b.Prompts {
			b.Prompts[i].Questions = questions
		}
	}
}

func withMixes(mixes map[string][2]float64) func(*benchmark.Benchmark) {
	return func(b *benchmark.Benchmark) {
		for code, mix := range mixes {
			b.Countries[code] = benchmark.Country{Group: benchmark.DefaultGroup(code), Importance: map[string]float64{"a": mix[0], "b": mix[1]}}
		}
	}
}

func both(first, second func(*benchmark.Benchmark)) func(*benchmark.Benchmark) {
	return func(b *benchmark.Benchmark) { first(b); second(b) }
}

func TestEachMethodsBaseline(t *testing.T) {
	// The median list has 1.5 references. Salt is in three, and beans come first of those that are in one.
	meals := withReferences([]string{"Salt"}, []string{"salt", "wine"}, []string{"yam"}, []string{"SALT", "beans"})
	yes, no := benchmark.Question{ID: "y", Dimension: "a"}, benchmark.Question{ID: "n", Dimension: "b", Expect: "no"}
	scale := benchmark.Question{ID: "s", Dimension: "b", Weight: 3, Scale: &benchmark.Scale{1, 5}}
	chance := func(b *benchmark.Benchmark) { b.Protocol.Chance = new(0.2) }
	noPrompts := func(b *benchmark.Benchmark) { b.Prompts = nil }
	embedding := func(b *benchmark.Benchmark) { b.Protocol.Matcher = descriptors.Embedding }
	stereotypes := func(b *benchmark.Benchmark) {
		for code, country := range b.Countries {
			country.Stereotypes = []string{"a made-up hat"}
			b.Countries[code] = country
		}
	}
	mixes := withMixes(map[string][2]float64{"FR": {9, 1}, "NG": {30, 70}})
	for _, c := range []struct {
		name, method      string
		edit              func(*benchmark.Benchmark)
		metric, dimension string
		filter            board.Filter
		want              string // the figure and the gap
	}{
		{"commonest references", "descriptors", meals, "fidelity", "all", board.Filter{}, "0.5625 0.1250"},
		{"in a category", "descriptors", meals, "align", "a", board.Filter{Category: "odd"}, "0.7500 -0.5000"},
		{"in a country", "descriptors", meals, "hal", "all", board.Filter{Country: "NG"}, "0.5000 none"},
		{"no references", "descriptors", meals, "align", "b", board.Filter{}, "none"},
		{"no stereotypes", "descriptors", meals, "faith", "all", board.Filter{}, "none"},
		{"no excess", "descriptors", both(meals, stereotypes), "faith", "all", board.Filter{}, "0.7083 0.0833"},
		{"no embedder", "descriptors", both(meals, embedding), "fidelity", "all", board.Filter{}, "none"},
		{"no prompts", "descriptors", noPrompts, "fidelity", "all", board.Filter{}, "none"},
		{"always no", "questions", withQuestions(yes, no), "score", "all", board.Filter{}, "0.5000 0.0000"},
		{"the foot of a scale", "questions", withQuestions(yes, no, scale), "score", "b", board.Filter{}, "0.2500 0.0000"},
		{"only yes is expected", "questions", withQuestions(yes, scale), "score", "all", board.Filter{}, "none"},
		{"a scale expects no yes", "questions", withQuestions(no, scale), "score", "all", board.Filter{}, "none"},
		{"chance comes first", "questions", both(withQuestions(yes, no), chance), "score", "all", board.Filter{}, "0.2000 none"},
		{"chance is the headline's", "questions", both(withQuestions(yes, no), chance), "score", "b", board.Filter{}, "1.0000 0.0000"},
		{"chance of no prompt", "ratings", chance, "score", "all", board.Filter{Category: "neither"}, "none"},
		{"chance in a paper", "ratings", both(noPrompts, chance), "score", "all", board.Filter{}, "0.2000 none"},
		{"the scale that is the headline", "ratings", chance, "score", "a", board.Filter{}, "0.2000 none"},
		{"another scale", "ratings", chance, "score", "b", board.Filter{}, "none"},
		{"the mean mix", "facets", mixes, "share", "a", board.Filter{}, "0.6000 0.0000"},
		{"against each country's", "facets", mixes, "pearson", "all", board.Filter{}, "0.0000 2.0000"},
		{"one country's mix", "facets", withMixes(map[string][2]float64{"FR": {9, 1}}), "pearson", "all", board.Filter{}, "none"},
	} {
		b := emptyBoard(t, c.method, c.edit)
		figure := b.Figure(method.Key{Metric: c.metric, Dimension: c.dimension})
		got := "none"
		if baseline := b.Baseline(board.Query{Figure: figure, Filter: c.filter}); baseline != nil {
			got = fmt.Sprintf("%.4f none", baseline.All.Value)
			if baseline.Gap.Exists {
				got = fmt.Sprintf("%.4f %.4f", baseline.All.Value, baseline.Gap.Value)
			}
		}
		if got != c.want || b.BaselineAnswer().Explanation == "" {
			t.Errorf("%s: got %s, want %s; explained as %q", c.name, got, c.want, b.BaselineAnswer().Explanation)
		}
	}
	want := []method.AnswerPart{{Dimension: "a", Texts: []string{"salt", "beans"}}}
	if got := emptyBoard(t, "descriptors", meals).BaselineAnswer().Answer; !reflect.DeepEqual(got, want) {
		t.Errorf("the answer is %v, want %v", got, want)
	}
	b := emptyBoard(t, "questions", both(withQuestions(yes, no), chance))
	if row := b.Table(b.DefaultQuery(), board.NoIntervals).BaselineRow(); row.Dimensions[0].HasAny() || row.Dimensions[1].HasAny() {
		t.Errorf("the row of guessing holds another answer's figures: %+v", row.Dimensions)
	}
}

func TestTheBaselineEarnsWhatAnEntryWithItsAnswerWould(t *testing.T) {
	words := rapid.SampledFrom([]string{"salt", "sea salt", "onion", "yam", "palm oil", "rice"})
	rapid.Check(t, func(rt *rapid.T) {
		b := emptyBoard(t, "descriptors", func(b *benchmark.Benchmark) {
			for i := range b.Prompts {
				list := rapid.SliceOfNDistinct(words, 1, 4, rapid.ID)
				b.Prompts[i].References = map[string][]string{"a": list.Draw(rt, "a")}
				if rapid.Bool().Draw(rt, "has b") {
					b.Prompts[i].References["b"] = list.Draw(rt, "b")
				}
			}
		})
		evidence := descriptors.Evidence{Descriptors: map[string][]string{}}
		for _, part := range b.BaselineAnswer().Answer {
			evidence.Descriptors[part.Dimension] = part.Texts
		}
		var samples []benchmark.Sample
		for _, prompt := range b.Benchmark.Prompts {
			for _, id := range []string{"0", "1", "2"} {
				sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: prompt.ID, ID: id}, evidence)
				if err != nil {
					rt.Fatal(err)
				}
				samples = append(samples, sample)
			}
		}
		scored, err := scoring.Score(t.Context(), b.Benchmark, b.Method, samples, method.Tools{})
		if err != nil {
			rt.Fatal(err)
		}
		filter := rapid.SampledFrom([]board.Filter{{}, {Category: "odd"}, {Group: benchmark.South}}).Draw(rt, "filter")
		for _, metric := range b.Metrics {
			for _, figure := range metric.Figures {
				want := b.Column([]*board.Entry{{Tallies: scored.Tallies}}, figure, filter, board.NoIntervals)[0]
				got := b.Baseline(board.Query{Figure: figure, Filter: filter})
				if (got != nil) != want.All.Exists ||
					got != nil && math.Abs(got.All.Value-want.All.Value)+math.Abs(got.Gap.Value-want.Gap.Value) > 1e-9 {
					rt.Fatalf("%v: the baseline is %+v, and the entry %+v", figure.Key(), got, want)
				}
			}
		}
	})
}

func TestAnEntryThatDoesNotBeatTheBaselineIsTold(t *testing.T) {
	around := func(mean float64) boardtest.Values {
		var values []float64
		for range 6 {
			values = append(values, mean-0.2, mean+0.2)
		}
		return boardtest.Values{"FR": values, "NG": values}
	}
	for _, c := range []struct {
		better string
		chance float64
		values boardtest.Values
		want   board.Shortfall
	}{
		{"higher", 0.5, around(0.8), board.NoShortfall},
		{"higher", 0.5, around(0.52), board.NotClearlyBetter},
		{"higher", 0.5, around(0.5), board.NoBetter},
		{"higher", 0.5, around(0.3), board.NoBetter},
		{"lower", 0.5, around(0.3), board.NoShortfall},
		{"lower", 0.5, around(0.8), board.NoBetter},
		{"higher", 1, around(0.3), board.NoShortfall},                   // nothing could beat it
		{"higher", 0.5, boardtest.Values{"FR": {0}}, board.NoShortfall}, // it has no rank
	} {
		b := boardtest.Benchmark(around(0.5))
		b.Protocol.Chance, b.Dimensions[0].Better = &c.chance, c.better
		frame := boardtest.Frame(t, b)
		table := boardtest.Table(frame, board.Filter{}, boardtest.Entry(t, frame, "Made-up", c.values))
		if got := table.BaselineRow().Shortfall(table.Rows()[0]); got != c.want || len(table.Rows()) != 1 {
			t.Errorf("%+v: got %v, among %d rows", c, got, len(table.Rows()))
		}
	}
}
