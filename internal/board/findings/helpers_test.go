package findings_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// kitchen has 100 samples a country, whose descriptors come from add. Only rice and beans are references.
func kitchen(t *testing.T, add func(country string, n int) []string) (*board.Board, *findings.Index) {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "kitchen", Version: "1", Title: "Made up", Modality: "text", Method: "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "food"}}, Protocol: benchmark.Protocol{Matcher: "exact"},
	}
	run := benchmark.Run{Details: benchmark.Details{Model: "Made-up cook"}}
	for _, code := range countries {
		b.Prompts = append(b.Prompts, benchmark.Prompt{ID: code, Country: code, Text: "A dish", References: map[string][]string{"food": {"rice", "beans"}}})
		for n := range 100 {
			evidence := descriptors.Evidence{Descriptors: map[string][]string{"food": append(add(code, n), "rice", "beans")}}
			sample, err := benchmark.WithEvidence(benchmark.Sample{Prompt: code, ID: strconv.Itoa(n)}, evidence)
			if err != nil {
				t.Fatal(err)
			}
			run.Samples = append(run.Samples, sample)
		}
	}
	return openDatabase(t, storetest.SQLite(t)).add(t, b, run)
}

func texts(rows []findings.Row) (all []string) {
	for _, row := range rows {
		all = append(all, row.Text)
	}
	return all
}

const everything = 1000

var orders = []findings.Order{findings.ByCount, findings.ByRate, findings.Distinctive}

func drawFilter(t *rapid.T, b *board.Board) findings.Filter {
	// Each part is mostly left open, or few filters would find anything.
	pick := func(name string, values ...string) string {
		if !rapid.Bool().Draw(t, "by "+name) || !rapid.Bool().Draw(t, "indeed") {
			return ""
		}
		return rapid.SampledFrom(values).Draw(t, name)
	}
	return findings.Filter{
		Filter: board.Filter{Country: pick("country", countries...), Group: benchmark.Group(pick("group", "north", "south")), Category: pick("category", b.Categories...)},
		Entry:  pick("entry", entryIDs(b)...), Prompt: pick("prompt", promptIDs(b)...),
		Kind: pick("kind", b.KindIDs()...), Dimension: pick("dimension", benchmark.All, "first", "second"), Search: pick("search", slices.Sorted(maps.Keys(searches))...),
	}
}

func entryIDs(b *board.Board) (ids []string) {
	for _, entry := range b.Scored {
		ids = append(ids, entry.ID)
	}
	return ids
}

func promptIDs(b *board.Board) (ids []string) {
	for _, prompt := range b.Benchmark.Prompts {
		ids = append(ids, prompt.ID)
	}
	return ids
}

func described(rows []findings.Row) (lines []string) {
	for _, row := range rows {
		line := fmt.Sprint(row.Kind.ID, row.Dimension, row.Text, row.Frequency, row.Entries)
		if row.Contrast != nil {
			line += fmt.Sprint(row.Contrast.Z, row.Contrast.Here, row.Contrast.Elsewhere)
		}
		lines = append(lines, line)
	}
	return lines
}

// database publishes entries, and reads them back as the site does.
type database struct {
	*catalog.Catalog
	publisher *publish.Publisher
}

func openDatabase(t *testing.T, config store.Config) database {
	opened := storetest.Open(t, config)
	return database{catalog.New(opened), &publish.Publisher{Store: opened, Limits: intake.DefaultLimits()}}
}

func (db database) add(t *testing.T, b *benchmark.Benchmark, runs ...benchmark.Run) (*board.Board, *findings.Index) {
	t.Helper()
	if _, err := db.publisher.AddBundles(t.Context(), []benchmark.Bundle{{Benchmark: b, Runs: runs}}, false); err != nil {
		t.Fatal(err)
	}
	snapshot, err := db.Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	head, err := snapshot.Board(t.Context(), b.ID, catalog.Pin{})
	if err != nil {
		t.Fatal(err)
	}
	index, err := snapshot.Index(t.Context(), head)
	if err != nil {
		t.Fatal(err)
	}
	return head, index
}
