package board_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

func TestRanksAndTheirRanges(t *testing.T) {
	noisy := level(0.1)
	noisy["FR"] = []float64{0.8, 0.1, 0.6, 0.4}
	for better, want := range map[string][]string{
		"higher": {"Top 1 (1–1)", "Second 2 (2–3)", "Twin 2 (2–3)", "Last 4 (4–4)"},
		"lower":  {"Last 1 (1–1)", "Second 2 (2–3)", "Twin 2 (2–3)", "Top 4 (4–4)"},
	} {
		b := boardtest.Benchmark(level(0))
		b.Dimensions[0].Better = better
		frame := boardtest.Frame(t, b)
		entry := func(model string, values boardtest.Values) *board.Entry {
			return boardtest.Entry(t, frame, model, values)
		}
		entries := []*board.Entry{entry("Twin", level(0.1)), entry("Last", level(0.09)), entry("Top", level(0.11)), entry("Second", level(0.1))}
		var got []string
		for _, row := range boardtest.Table(frame, board.Filter{}, entries...).Ranked {
			got = append(got, fmt.Sprintf("%s %d (%d–%d)", row.Entry.Model, row.Rank, row.RankBest, row.RankWorst))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is better: got %q, want %q", better, got, want)
		}
		for _, row := range boardtest.Table(frame, board.Filter{}, entries[0], entry("Noisy", noisy)).Ranked {
			if row.RankBest != 1 || row.RankWorst != 2 {
				t.Errorf("%s is better: %s could be %d to %d, want 1 to 2", better, row.Entry.Model, row.RankBest, row.RankWorst)
			}
		}
	}
}

func TestWhyAnEntryHasNoRank(t *testing.T) {
	const s = boardtest.Skipped
	for name, c := range map[string]struct {
		protocol benchmark.Protocol
		nigeria  []float64
		judge    string
		filter   board.Filter
		reason   string
	}{
		"a prompt short":            {nigeria: []float64{1, 1, 1}, reason: "covers 11 of 12 prompts; a rank needs 12"},
		"just enough coverage":      {protocol: benchmark.Protocol{MinCoverage: new(0.75)}, nigeria: []float64{1}},
		"an absent country":         {protocol: benchmark.Protocol{MinCoverage: new(0.5)}, reason: "no results for Nigeria"},
		"absent under this filter":  {protocol: benchmark.Protocol{MinCoverage: new(0.5)}, nigeria: []float64{1, s, 1, s}, filter: board.Filter{Category: "odd"}, reason: "lacks this figure for Nigeria"},
		"another judge":             {protocol: benchmark.Protocol{Judge: "Made-up judge"}, nigeria: []float64{1, 1, 1, 1}, judge: "Other", reason: "Its judge is Other"},
		"no judge":                  {protocol: benchmark.Protocol{Judge: "Made-up judge"}, nigeria: []float64{1, 1, 1, 1}, reason: "not stated"},
		"the judge, spelled anyhow": {protocol: benchmark.Protocol{Judge: "Made-up judge"}, nigeria: []float64{1, 1, 1, 1}, judge: "made_up JUDGE"},
	} {
		t.Run(name, func(t *testing.T) {
			b, values := boardtest.Benchmark(level(0)), level(0.2)
			b.Protocol, values["NG"] = c.protocol, c.nigeria
			frame := boardtest.Frame(t, b)
			entry, rival := boardtest.Entry(t, frame, "A", values), boardtest.Entry(t, frame, "B", level(0))
			entry.Judge, rival.Judge = c.judge, c.protocol.Judge
			table := boardtest.Table(frame, c.filter, entry, rival)
			row := table.Row("A")
			if ranked := c.reason == ""; (row.Rank == 1) != ranked || (table.Row("B").Rank == 1) == ranked || !strings.Contains(row.Unranked, c.reason) || !row.All.Exists {
				t.Errorf("rank %d, because %q; want %q", row.Rank, row.Unranked, c.reason)
			}
		})
	}
}
