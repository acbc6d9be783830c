package summary_test

import (
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/scoring"
)

// tableOf names the made-up models A, B and so on.
func tableOf(t *testing.T, better string, models ...boardtest.Values) *board.Table {
	t.Helper()
	b := boardtest.Benchmark(models[0])
	b.Dimensions[0].Better = better
	frame := boardtest.Frame(t, b)
	var entries []*board.Entry
	for i, values := range models {
		entries = append(entries, boardtest.Entry(t, frame, string(rune('A'+i)), values))
	}
	return boardtest.Table(frame, board.Filter{}, entries...)
}

// many repeats some ratings until there are enough to judge by.
func many(ratings ...float64) []float64 { return slices.Repeat(ratings, 12/len(ratings)) }

// listing is a table on hallucination. Each model names the one reference and something else, or else says nothing where
// its value is 0, and only the reference where it is 1.
func listing(t *testing.T, models ...boardtest.Values) *board.Table {
	t.Helper()
	b := boardtest.Benchmark(models[0])
	b.Method, b.Protocol.Matcher = "descriptors", "exact"
	for i := range b.Prompts {
		b.Prompts[i].References = map[string][]string{boardtest.Dimension: {"yam"}}
	}
	frame := boardtest.Frame(t, b)
	var entries []*board.Entry
	for i, values := range models {
		var samples []benchmark.Sample
		for _, country := range frame.Countries {
			for n, at := range country.Prompts {
				said := map[float64][]string{0: {}, 0.5: {"yam", "rice"}, 1: {"yam"}}[values[country.Code][n]]
				evidence := descriptors.Evidence{Descriptors: map[string][]string{boardtest.Dimension: said}}
				sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: b.Prompts[at].ID, ID: "0"}, evidence)
				if err != nil {
					t.Fatal(err)
				}
				samples = append(samples, sample)
			}
		}
		slices.SortFunc(samples, benchmark.CompareSamples)
		scored, err := scoring.Score(t.Context(), b, frame.Method, samples, method.Tools{})
		if err != nil {
			t.Fatal(err)
		}
		name := string(rune('A' + i))
		about := benchmark.Entry{ID: name, Details: benchmark.Details{Model: name}, Evidence: benchmark.Recomputed}
		entries = append(entries, &board.Entry{Entry: about, Tallies: scored.Tallies})
	}
	return board.New(frame, benchmark.Revision{}, entries).Table(board.Query{Figure: frame.Figure(method.Overall("hal"))}, board.AllIntervals)
}

func expectAll(t interface{ Errorf(string, ...any) }, sentence string, parts ...string) {
	for _, part := range parts {
		if !strings.Contains(sentence, part) {
			t.Errorf("%q is missing from %q", part, sentence)
		}
	}
}
