package board_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method"
	"cultureboard/internal/method/facets"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/method/scoring"
)

var analysedShape = boardtest.Values{"FR": make([]float64, 6), "JP": make([]float64, 2), "NG": make([]float64, 5), "PE": {0}}

func drawValues(t *rapid.T, name string) boardtest.Values {
	values := boardtest.Values{}
	for _, code := range []string{"FR", "JP", "NG", "PE"} {
		values[code] = rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.25, 0.5, 1}), len(analysedShape[code]), len(analysedShape[code])).Draw(t, name+code)
	}
	return values
}

// combined works prompt by prompt. With full coverage, a mean of these is the same sum of the entries' means.
func combined(a, b boardtest.Values, combine func(a, b float64) float64) boardtest.Values {
	values := boardtest.Values{}
	for code := range a {
		for i := range a[code] {
			values[code] = append(values[code], combine(a[code][i], b[code][i]))
		}
	}
	return values
}

func drawAnalysed(t *rapid.T, tb testing.TB) (*board.Frame, boardtest.Values, boardtest.Values, board.Filter) {
	b := boardtest.Benchmark(analysedShape)
	b.Protocol.MinPrompts = 2
	filters := []board.Filter{{}, {Group: benchmark.North}, {Country: "NG"}, {Category: "odd"}, {Group: benchmark.South, Category: "even"}}
	return boardtest.Frame(tb, b), drawValues(t, "a"), drawValues(t, "b"), rapid.SampledFrom(filters).Draw(t, "filter")
}

func TestAComparisonIsTheBootstrapOfThePromptsDifferences(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		frame, a, b, filter := drawAnalysed(rt, t)
		c := frame.Compare(boardtest.Entry(t, frame, "A", a), boardtest.Entry(t, frame, "B", b), board.Query{Figure: frame.Figure(method.Overall("score")), Filter: filter})
		// The 2 keeps a difference of −1 from meaning a skipped prompt.
		differences := combined(a, b, func(a, b float64) float64 { return 2 + a - b })
		for _, d := range slices.Concat([]board.Difference{c.Overall}, c.Groups, c.Countries, c.Dimensions) {
			want := naiveScopes(frame.Benchmark, differences, d.Filter)["all"]
			if want.Value -= 2; want.HasInterval {
				want.Low, want.High = want.Low-2, want.High-2
			}
			if !near(d.Difference, want) || !near(d.A, naiveScopes(frame.Benchmark, a, d.Filter)["all"]) || d.Category != filter.Category {
				rt.Fatalf("%+v, want a difference of %+v", d, want)
			}
		}
		var got, want []float64
		for _, line := range c.Prompts {
			got = append(got, math.Abs(line.Values[0].Value-line.Values[1].Value))
		}
		for _, at := range frame.Prompts(filter) {
			prompt := frame.Benchmark.Prompts[at]
			if n, _ := strconv.Atoi(prompt.ID[3:]); differences[prompt.Country][n] != 2 {
				want = append(want, math.Abs(differences[prompt.Country][n]-2))
			}
		}
		slices.Sort(want)
		if slices.Reverse(want); !slices.Equal(got, want) || c.Unshared != 0 {
			rt.Fatalf("the prompts are %v apart, want %v; %d are unshared", got, want, c.Unshared)
		}
	})
}

func TestTheOverviewAveragesTheRankedEntries(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		frame, a, b, filter := drawAnalysed(rt, t)
		unranked := boardtest.Entry(t, frame, "C", boardtest.Values{"NG": {1, 1}})
		o := boardtest.Table(frame, filter, boardtest.Entry(t, frame, "A", a), boardtest.Entry(t, frame, "B", b), unranked).Overview()
		missed := func(rating float64) float64 { return math.Ceil(1 - rating) }
		columns := []boardtest.Values{
			combined(a, b, func(a, b float64) float64 { return (a + b) / 2 }),
			combined(a, b, func(a, b float64) float64 { return (missed(a) + missed(b)) / 2 }),
		}
		if len(o.Figures) != 2 || len(o.Entries) != 3 || len(o.Countries) == 0 || filter.Category == "" && len(o.Categories) != 2 {
			rt.Fatalf("%+v", o)
		}
		for _, line := range slices.Concat([]board.OverviewLine{o.Overall}, o.Groups, o.Countries, o.Categories) {
			for i, values := range columns {
				if want := naiveScopes(frame.Benchmark, values, line.Filter)["all"]; !near(line.Values[i], board.Point(want.Value)) {
					rt.Fatalf("%s under %+v is %+v, want %g", o.Figures[i].Metric.ID, line.Filter, line.Values[i], want.Value)
				}
			}
		}
	})
}

func TestPromptsComeHardestFirstAndThoseWithoutSamplesLast(t *testing.T) {
	a, b := boardtest.Values{"NG": {0.9, boardtest.Skipped, 0.1, 0.4}}, boardtest.Values{"NG": {0.5, boardtest.Skipped, 0.3, boardtest.Skipped}}
	for better, want := range map[string][]string{"higher": {"NG-002", "NG-003", "NG-000", "NG-001"}, "lower": {"NG-000", "NG-003", "NG-002", "NG-001"}} {
		made := boardtest.Benchmark(a)
		made.Dimensions[0].Better = better
		frame := boardtest.Frame(t, made)
		entries, query := []*board.Entry{boardtest.Entry(t, frame, "A", a), boardtest.Entry(t, frame, "B", b)}, board.Query{Figure: frame.Figure(method.Overall("score"))}
		lines := frame.PromptLines(entries, query, "MADE")
		var got []string
		for _, line := range lines {
			got = append(got, line.Prompt.ID)
		}
		if !slices.Equal(got, want) || lines[1].Mean.Value != 0.4 || lines[3].Mean.Exists {
			t.Errorf("where %s is better: %+v", better, lines)
		}
		if unshared := frame.Compare(entries[0], entries[1], query).Unshared; unshared != 1 {
			t.Errorf("%d prompts are unshared", unshared)
		}
	}
}

// oneEntry scores a sample of each prompt, and ranks it on the headline.
func oneEntry[Evidence any](t *testing.T, b *benchmark.Benchmark, filter board.Filter, evidence func(at int, prompt benchmark.Prompt) Evidence) *board.Table {
	t.Helper()
	frame := boardtest.Frame(t, b)
	var samples []benchmark.Sample
	for at, prompt := range b.Prompts {
		sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: prompt.ID, ID: "0"}, evidence(at, prompt))
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, sample)
	}
	scored, err := scoring.Score(t.Context(), b, frame.Method, samples, method.Tools{})
	if err != nil {
		t.Fatal(err)
	}
	entry := &board.Entry{Entry: benchmark.Entry{ID: "A", Evidence: benchmark.Recomputed}, Tallies: scored.Tallies}
	return board.New(frame, benchmark.Revision{}, []*board.Entry{entry}).Table(board.Query{Figure: frame.Figure(method.Overall(frame.Headline)), Filter: filter}, board.AllIntervals)
}

func TestADimensionIsSurelyHardestOnlyIfTheDrawsBearIt(t *testing.T) {
	b := boardtest.Benchmark(boardtest.Values{"NG": make([]float64, 10)})
	b.Method, b.Dimensions = "questions", []benchmark.Dimension{{ID: "steady"}, {ID: "swinging"}}
	for at := range b.Prompts {
		b.Prompts[at].Questions = []benchmark.Question{{ID: "steady", Dimension: "steady"}, {ID: "swinging", Dimension: "swinging"}}
	}
	// The swinging dimension is 0.3 and 0.7 by turns.
	for steady, want := range map[float64]string{0.1: "steady, surely", 0.48: "steady", 0.5: "", 0.52: "swinging", 0.9: "swinging, surely"} {
		hardest, sure := oneEntry(t, b, board.Filter{}, func(at int, _ benchmark.Prompt) questions.Evidence {
			return questions.Evidence{Answers: map[string]*float64{"steady": &steady, "swinging": new(0.3 + 0.4*float64(at%2))}}
		}).Hardest()
		got := ""
		if hardest != nil {
			got = hardest.Dimension + map[bool]string{true: ", surely"}[sure]
		}
		if got != want {
			t.Errorf("at %g the hardest is %q, want %q", steady, got, want)
		}
	}
}

func TestAMixSetsSharesBesidePeoples(t *testing.T) {
	b := boardtest.Benchmark(boardtest.Values{"FR": make([]float64, 8), "NG": make([]float64, 8)})
	b.Method, b.Dimensions = "facets", []benchmark.Dimension{{ID: "food"}, {ID: "music"}, {ID: "faith"}}
	b.Countries["FR"] = benchmark.Country{Group: benchmark.North, Importance: map[string]float64{"food": 1, "music": 2, "faith": 1}}
	b.Countries["NG"] = benchmark.Country{Group: benchmark.South, Importance: map[string]float64{"food": 1, "music": 3, "faith": 6}}
	type part struct {
		facet         string
		people, model float64
	}
	for country, want := range map[string][]part{
		"":   {{"faith", 0.425, 0}, {"music", 0.4, 0.25}, {"food", 0.175, 0.75}},
		"FR": {{"music", 0.5, 0.5}, {"food", 0.25, 0.5}, {"faith", 0.25, 0}},
	} {
		mix := oneEntry(t, b, board.Filter{Country: country}, func(_ int, prompt benchmark.Prompt) facets.Evidence {
			return facets.Evidence{Facets: map[string][]string{"FR": {"food", "music"}, "NG": {"food"}}[prompt.Country]}
		}).Mix()
		for i, got := range mix.Parts {
			if w := want[i]; got.Share.Dimension != w.facet || !near(got.People, board.Point(w.people)) || !near(got.Shares[0], board.Point(w.model)) || math.Abs(got.Errors[0].Value-w.model+w.people) > 1e-9 {
				t.Errorf("in %q: %+v, want %+v", country, got, w)
			}
		}
		over, under := mix.Told(0, 1), mix.Told(0, -1)
		if len(over) != 1 || over[0].Share.Dimension != "food" || under[0].Share.Dimension != "faith" || len(under) != map[string]int{"": 2, "FR": 1}[country] {
			t.Errorf("in %q: over-told %+v, under-told %+v", country, over, under)
		}
		// Two equal shares have an entropy of ln 2, and France's people one of 1.5 ln 2.
		if flatness := mix.Flatness[0].Value; country == "FR" && math.Abs(flatness+0.5*math.Ln2/math.Log(3)) > 1e-9 {
			t.Errorf("the flatness is %g", flatness)
		}
	}
}
