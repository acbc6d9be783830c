package cliches_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/scoring"
)

// texts holds descriptors or references by dimension.
type texts = map[string][]string

// world is a made-up benchmark and what models said. A sample that is nil is a refusal.
type world struct {
	*benchmark.Benchmark
	// said is per entry, prompt and sample.
	said [][][]texts
}

func newWorld(matcher string, entries int, dimensions ...string) *world {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "made-up", Version: "1", Title: "Made up", Modality: "text", Method: "descriptors",
		Protocol: benchmark.Protocol{Matcher: matcher, EmbeddingModel: "initials"}, Countries: map[string]benchmark.Country{},
	}
	for _, id := range dimensions {
		b.Dimensions = append(b.Dimensions, benchmark.Dimension{ID: id})
	}
	return &world{Benchmark: b, said: make([][][]texts, entries)}
}

// addPrompt asks each entry for its samples.
func (w *world) addPrompt(country, category string, references texts, samplesOf func(entry int) []texts) {
	w.Countries[country] = benchmark.Country{Group: benchmark.DefaultGroup(country)}
	id := fmt.Sprintf("p%05d", len(w.Prompts))
	w.Prompts = append(w.Prompts, benchmark.Prompt{ID: id, Country: country, Category: category, References: references})
	for entry := range w.said {
		w.said[entry] = append(w.said[entry], samplesOf(entry))
	}
}

func entryID(entry int) string { return fmt.Sprintf("Made-up %03d", entry) }

func (w *world) index(tb testing.TB) *cliches.Index {
	tb.Helper()
	var runs []benchmark.Run
	for entry, prompts := range w.said {
		run := benchmark.Run{Details: benchmark.Details{Model: entryID(entry)}}
		for p, samples := range prompts {
			for n, said := range samples {
				sample := benchmark.Sample{Prompt: w.Prompts[p].ID, ID: strconv.Itoa(n), Refused: said == nil}
				if said != nil {
					var err error
					if sample, err = benchmark.WithEvidence(sample, descriptors.Evidence{Descriptors: said}); err != nil {
						tb.Fatal(err)
					}
				}
				run.Samples = append(run.Samples, sample)
			}
		}
		runs = append(runs, run)
	}
	return score(tb, w.Benchmark, runs...).index(tb, w.Benchmark)
}

// scorings is by the entries' ids, which are the models' names.
type scorings map[string]*scoring.Scoring

func score(tb testing.TB, b *benchmark.Benchmark, runs ...benchmark.Run) scorings {
	tb.Helper()
	frame, all := boardtest.Frame(tb, b), scorings{}
	for _, run := range runs {
		samples := slices.SortedStableFunc(slices.Values(run.Samples), func(a, b benchmark.Sample) int {
			return strings.Compare(a.Prompt, b.Prompt)
		})
		scored, err := scoring.Score(tb.Context(), b, frame.Method, samples, method.Tools{Embedder: initials{}})
		if err != nil {
			tb.Fatal(err)
		}
		all[run.Details.Model] = scored
	}
	return all
}

func (s scorings) index(tb testing.TB, b *benchmark.Benchmark) *cliches.Index {
	tb.Helper()
	var entries []*board.Entry
	for id := range s {
		described := benchmark.Entry{ID: id, Details: benchmark.Details{Model: id}, Evidence: benchmark.Recomputed}
		entries = append(entries, &board.Entry{Entry: described})
	}
	read := func(_ context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error) {
		return s[entry.ID].Terms, s[entry.ID].Blocks, nil
	}
	index, err := cliches.Build(tb.Context(), board.New(boardtest.Frame(tb, b), benchmark.Revision{}, entries), read)
	if err != nil {
		tb.Fatal(err)
	}
	return index
}

// initials embeds a text as its first letter, so that two texts match if they start alike.
type initials struct{}

func (initials) Embed(_ context.Context, _ string, given []string) (vectors [][]float32, _ error) {
	for _, text := range given {
		vector := make([]float32, 26)
		vector[strings.ToLower(text)[0]-'a'] = 1
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

func listOf(tb testing.TB, index *cliches.Index, f cliches.Filter) cliches.List {
	tb.Helper()
	list, err := index.List(tb.Context(), f)
	if err != nil {
		tb.Fatal(err)
	}
	return list
}

func nameOf(row *cliches.Row) string {
	return strings.Join([]string{string(row.Kind), row.Country.Code, row.Dimension, row.Text}, " ")
}
