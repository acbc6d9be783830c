// Package boardtest makes up small boards for tests: one rated scale, on which a prompt's value is its one rating.
package boardtest

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/method/scoring"
)

// Dimension is the one scale.
const Dimension = "fit"

// Values holds each country's ratings, prompt by prompt. Skipped marks a prompt that has no sample.
type Values map[string][]float64

// Skipped is below the scale.
const Skipped = -1

// Benchmark has a prompt for each of the values. A country's prompts are in the categories "even" and "odd" by turns.
func Benchmark(shape Values) *benchmark.Benchmark {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "made-up", Version: "1", Title: "Made up", Modality: "image", Method: "ratings",
		Dimensions: []benchmark.Dimension{{ID: Dimension}}, Countries: map[string]benchmark.Country{},
	}
	for _, code := range slices.Sorted(maps.Keys(shape)) {
		b.Countries[code] = benchmark.Country{Group: benchmark.DefaultGroup(code)}
		for i := range shape[code] {
			b.Prompts = append(b.Prompts, benchmark.Prompt{ID: promptID(code, i), Country: code, Text: "Made up", Category: [...]string{"even", "odd"}[i%2]})
		}
	}
	return b
}

func promptID(country string, i int) string { return fmt.Sprintf("%s-%03d", country, i) }

// Frame prepares a benchmark.
func Frame(tb testing.TB, b *benchmark.Benchmark) *board.Frame {
	tb.Helper()
	frame, err := board.NewFrame(b)
	if err != nil {
		tb.Fatal(err)
	}
	return frame
}

// Entry scores a made-up model's ratings. Its id is the model's name.
func Entry(tb testing.TB, frame *board.Frame, model string, values Values) *board.Entry {
	tb.Helper()
	var samples []benchmark.Sample
	for _, code := range slices.Sorted(maps.Keys(values)) {
		for i, value := range values[code] {
			if value == Skipped {
				continue
			}
			evidence := ratings.Evidence{Ratings: []ratings.Rating{{Scores: map[string]float64{Dimension: value}}}}
			sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: promptID(code, i), ID: "0"}, evidence)
			if err != nil {
				tb.Fatal(err)
			}
			samples = append(samples, sample)
		}
	}
	scored, err := scoring.Score(tb.Context(), frame.Benchmark, frame.Method, samples, method.Tools{})
	if err != nil {
		tb.Fatal(err)
	}
	return &board.Entry{Entry: benchmark.Entry{ID: model, Details: benchmark.Details{Model: model}, Evidence: benchmark.Recomputed}, Tallies: scored.Tallies}
}

// Paper is a made-up paper's mean ratings for a model, by scope.
func Paper(model string, scopes map[string]float64) *board.Entry {
	entry := &board.Entry{Entry: benchmark.Entry{ID: "paper on " + model, Details: benchmark.Details{Model: model}, Evidence: benchmark.Reported}}
	for _, scope := range slices.Sorted(maps.Keys(scopes)) {
		entry.Scores = append(entry.Scores, benchmark.Score{Metric: "score", Dimension: Dimension, Scope: scope, Value: scopes[scope], Source: "A made-up paper"})
	}
	return entry
}

// Table ranks entries by their mean rating, with every interval.
func Table(frame *board.Frame, filter board.Filter, entries ...*board.Entry) *board.Table {
	query := board.Query{Figure: frame.Figure(method.Overall("score")), Filter: filter}
	return board.New(frame, benchmark.Revision{}, entries).Table(query, board.AllIntervals)
}
