package summary_test

import (
	"strings"
	"testing"

	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/summary"
)

func TestAComparisonNamesAWinnerOnlyIfThePairedIntervalDoes(t *testing.T) {
	wide := boardtest.Values{"NG": many(0.1, 0.8, 0.2, 0.7), "FR": many(0.5)}
	for _, c := range []struct {
		better string
		b      boardtest.Values
		want   string
	}{
		{"higher", boardtest.Values{"NG": many(0.2, 0.9, 0.3, 0.8), "FR": many(0.6)}, "B does better than A by 10.0 points"},
		{"lower", boardtest.Values{"NG": many(0.2, 0.9, 0.3, 0.8), "FR": many(0.6)}, "A does better than B by 10.0 points"},
		{"higher", boardtest.Values{"NG": many(0.9, 0.2, 0.8, 0.3), "FR": many(0.5)}, "A and B are too close to call"},
		{"higher", boardtest.Values{"NG": {1, 1}, "FR": {1, 1}}, "A against B"},
		{"higher", boardtest.Values{"NG": many(1)}, "though their means are of different countries"},
		{"higher", boardtest.Values{"NG": many(boardtest.Skipped, 0.8, boardtest.Skipped, 0.7), "FR": many(0.5)},
			"A against B on mean rating for “Fit”, though only one of them has 6 of the prompts"},
		{"higher", boardtest.Values{}, "B has no figure to set against A’s"},
	} {
		table := tableOf(t, c.better, wide, c.b)
		b := table.Board
		expectAll(t, summary.Comparison(b, b.Compare(b.Scored[0], b.Scored[1], table.Query)), c.want)
	}
}

func TestEntriesWithNoPromptInCommonAreNotSaidToAgree(t *testing.T) {
	table := tableOf(t, "higher", boardtest.Values{"NG": {1, 0}, "FR": {1}}, boardtest.Values{"NG": {1, 0}})
	b := table.Board
	for country, want := range map[string]string{"FR": "no prompt here on which both", "NG": "the same figure on the 2 prompts"} {
		expectAll(t, summary.SharedPrompts(b.Compare(b.Scored[0], b.Scored[1], table.InCountry(country))), want)
	}
}

func TestFindingsAreCountedWithTheSamplesBehindThem(t *testing.T) {
	expectAll(t, summary.OnlyIn(900, 3330, 666), "900 findings", "3,330 samples here, and the other 666", "More samples turn up more")
	expectAll(t, summary.OnlyIn(0, 375, 0), "nothing to compare")
	if got := summary.OnlyIn(9, 666, 3330); strings.Contains(got, "More samples") {
		t.Errorf("the side with fewer samples is excused: %q", got)
	}
}
