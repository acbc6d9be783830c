package board_test

import (
	"fmt"
	"slices"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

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
