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

// level spreads each country's prompts widely, so that only paired draws can tell two close levels apart.
func level(added float64) boardtest.Values {
	spread := []float64{0.1 + added, 0.7 + added, 0.3 + added, 0.5 + added}
	return boardtest.Values{"FR": spread, "NG": slices.Clone(spread), "IR": slices.Clone(spread)}
}

func names(rows []*board.Row) string {
	var models []string
	for _, row := range rows {
		models = append(models, row.Entry.Model)
	}
	return strings.Join(models, " ")
}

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

func TestMixedJudgesAreNamed(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(level(0)))
	a, b := boardtest.Entry(t, frame, "A", level(0)), boardtest.Entry(t, frame, "B", level(0))
	for judge, want := range map[string][]string{"judge_one": nil, "Judge two": {"Judge one", "Judge two"}} {
		a.Judge, b.Judge = "Judge one", judge
		if got := boardtest.Table(frame, board.Filter{}, a, b).Judges(); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAThinCountryIsShownButNotCounted(t *testing.T) {
	values := boardtest.Values{"FR": {1, 0.5}, "NG": {0.5, 0}, "IR": {0}}
	b := boardtest.Benchmark(values)
	b.Protocol = benchmark.Protocol{MinPrompts: 2, MinCoverage: new(0.5)}
	frame := boardtest.Frame(t, b)
	table := boardtest.Table(frame, board.Filter{}, boardtest.Entry(t, frame, "A", values), boardtest.Entry(t, frame, "B", boardtest.Values{"FR": {0, 0}, "NG": {0, 0}}))
	row := table.Row("A")
	if row.All.Value != 0.5 || row.Gap.Value != 0.5 || row.Least.Code != "NG" || row.Countries["IR"] != board.Point(0) || table.GapTest(row).Arrangements != 2 {
		t.Errorf("%+v", row)
	}
	if names(table.Ranked) != "A B" {
		t.Errorf("ranked %q; lacking a thin country is no obstacle", names(table.Ranked))
	}
	for _, line := range table.ByCountry() {
		if line.Thin != (line.Code == "IR") || line.Mean.Exists == line.Thin {
			t.Errorf("%s: thin %v, mean %+v; a missing value is not a zero", line.Code, line.Thin, line.Mean)
		}
	}
}

func TestSortingKeepsRanks(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": {0}, "NG": {0}}))
	entry := func(model string, north, south float64) *board.Entry {
		return boardtest.Entry(t, frame, model, boardtest.Values{"FR": {north}, "NG": {south}})
	}
	table := boardtest.Table(frame, board.Filter{}, entry("a", 0.5, 0.1), entry("B", 0.8, 0.7), entry("c", 0.2, 0.9))
	for by, want := range map[string]string{"rank": "B c a", "-value": "a c B", "model": "a B c", "north": "B a c", "south": "c B a", "gap": "c a B", "fit": "B c a"} {
		if err := table.Sort(by); err != nil || names(table.Ranked) != want || table.Row("B").Rank != 1 {
			t.Errorf("by %s: %s, %v; want %s", by, names(table.Ranked), err, want)
		}
	}
	if err := table.Sort("size"); benchmark.CodeOf(err) != benchmark.Invalid || !strings.Contains(err.Error(), "coverage") {
		t.Errorf("an unknown sort: %v", err)
	}
}

func TestReportedFiguresAreDerivedOnlyFromCompleteOnes(t *testing.T) {
	b := boardtest.Benchmark(level(0))
	b.Protocol.MinPrompts = 99
	frame := boardtest.Frame(t, b)
	papers := []*board.Entry{
		boardtest.Paper("Countries", map[string]float64{"FR": 0.75, "NG": 0.5, "IR": 0.25}),
		boardtest.Paper("Groups", map[string]float64{"north": 0.875, "south": 0.625}),
		boardtest.Paper("Partial", map[string]float64{"FR": 1, "NG": 1}),
		boardtest.Paper("Stated", map[string]float64{"all": 0.25, "FR": 1, "NG": 1, "IR": 1}),
	}
	table := boardtest.Table(frame, board.Filter{}, papers...)
	var got []string
	for _, row := range table.Reported {
		line := row.Entry.Model
		for _, scope := range []string{"all", "north", "south", "gap"} {
			if e := row.In(scope); e.Exists {
				line += fmt.Sprintf(" %s=%v%s", scope, e.Value, map[bool]string{true: "*"}[e.Derived])
			}
		}
		if got = append(got, line); row.Rank != 0 || row.All.HasInterval {
			t.Errorf("%s has a rank or an interval", line)
		}
	}
	want := []string{"Groups north=0.875 south=0.625 gap=0.25*", "Countries all=0.5* north=0.75* south=0.375* gap=0.375*", "Stated all=0.25 north=1* south=1* gap=0*", "Partial north=1*"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if boardtest.Table(frame, board.Filter{Category: "odd"}, papers...).HasFigures() {
		t.Error("a paper's overall figures stand in for a category's")
	}
}

func TestAPapersFiguresMoveToTheScoredEntry(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(level(0)))
	scored := boardtest.Entry(t, frame, "Made-up A", level(0))
	paper, variant := boardtest.Paper("made_up a", map[string]float64{"NG": 0.45}), boardtest.Paper("Made-up A", map[string]float64{"NG": 0.9})
	variant.Variant = "long prompts"
	table := boardtest.Table(frame, board.Filter{}, scored, paper, variant)
	if len(table.Reported) != 1 || table.Reported[0].Entry != variant {
		t.Errorf("reported rows: %s", names(table.Reported))
	}
	if beside := table.Board.PaperFigures(scored); len(beside) != 1 || beside[0].Paper.Value != 0.45 || beside[0].Ours != table.Ranked[0].Countries["NG"] {
		t.Errorf("beside ours: %+v", beside)
	}
	profile := table.Board.Profile(scored, table.Query)
	if len(profile.Countries) != 3 || len(profile.Categories) != 2 || profile.Countries[2].Paper.Value != 0.45 || profile.Countries[2].Samples != 4 {
		t.Errorf("profile: %+v", profile)
	}
	unfit := &board.Entry{Entry: scored.Entry, Unfit: "It does not fit."}
	if table = boardtest.Table(frame, board.Filter{}, unfit, paper); len(table.Reported) != 1 || table.Row(unfit.ID).Unranked != unfit.Unfit {
		t.Errorf("an entry with no figures displaced the paper's: %+v", table)
	}
}
