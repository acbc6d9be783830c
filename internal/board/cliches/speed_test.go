package cliches_test

import (
	"maps"
	"runtime"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/dataset/synthetic"
)

// BenchmarkLargeBoards times the building of an index, and each kind of list that a page may be the first to ask for.
func BenchmarkLargeBoards(b *testing.B) {
	var many []synthetic.Options
	for n := range 300 {
		many = append(many, synthetic.Options{Number: n + 1, SamplesPerPrompt: 1, Vocabulary: 300_000})
	}
	b.Run("ten times", func(b *testing.B) { timeBoard(b, synthetic.PaperScale(10)) })
	b.Run("300 entries", func(b *testing.B) { timeBoard(b, many) })
}

func timeBoard(b *testing.B, entries []synthetic.Options) {
	made, scored := synthetic.Benchmark(), scorings{}
	// No category has enough prompts for a row, so this is the costliest filter of prompts that there can be.
	for p := range made.Prompts {
		if p%36 > 0 {
			made.Prompts[p].Attributes = map[string]string{"part": "most"}
		}
	}
	for _, options := range entries {
		run, err := synthetic.Run(made, options)
		if err != nil {
			b.Fatal(err)
		}
		maps.Copy(scored, score(b, made, run))
	}
	var index *cliches.Index
	b.Run("build", func(b *testing.B) {
		before := heapInUse()
		for b.Loop() {
			index = scored.index(b, made)
		}
		b.ReportMetric(float64(heapInUse()-before)/1e6, "MB-kept")
		b.ReportMetric(float64(index.Size())/1e6, "MB-weighed")
		b.ReportMetric(float64(len(listOf(b, index, cliches.Filter{}).Rows)), "rows")
	})
	for name, f := range map[string]cliches.Filter{
		"a country": {Filter: board.Filter{Country: "NG"}}, "an entry": {Entry: "Synthetic 01"},
		"most prompts": {Filter: board.Filter{Attribute: "part:most"}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				index.ForgetLists()
				listOf(b, index, f)
			}
		})
	}
	b.Run("a row's page", func(b *testing.B) {
		row := listOf(b, index, cliches.Filter{}).Rows[0]
		f := cliches.Filter{Filter: board.Filter{Country: row.Country.Code}, Kind: row.Kind, Dimension: row.Dimension}
		for b.Loop() {
			if _, err := index.Detail(b.Context(), f, row.Text); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
