package summary_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/summary"
)

func TestLead(t *testing.T) {
	for name, c := range map[string]struct {
		models      []boardtest.Values
		says, never string
	}{
		"clear":        {[]boardtest.Values{{"NG": {0.1, 0.2}}, {"NG": {0.8, 0.9}}}, "B does best on mean rating", "close"},
		"close":        {[]boardtest.Values{{"NG": {0.1, 0.9}}, {"NG": {0.8, 0.3}}}, "B and A are too close to call", "best"},
		"tied":         {[]boardtest.Values{{"NG": {0.1, 0.9}}, {"NG": {0.1, 0.9}}, {"NG": {0.1, 0.9}}}, "No model is clearly best", "does best"},
		"alone":        {[]boardtest.Values{{"NG": {0.1, 0.9}}}, "A is the only ranked entry", "best"},
		"no intervals": {[]boardtest.Values{{"NG": {0}}, {"NG": {1}}}, "mean rating", "close"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := summary.Lead(tableOf(t, "higher", c.models...)); !strings.Contains(got, c.says) || strings.Contains(got, c.never) {
				t.Errorf("got %q, want %q without %q", got, c.says, c.never)
			}
		})
	}
}

func TestAnEntryIsCalledBestOnlyIfItsWorstRankIsOne(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		prompts := rapid.IntRange(1, 4).Draw(r, "prompts")
		ratings := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1}), prompts, prompts)
		model := rapid.Custom(func(r *rapid.T) boardtest.Values { return boardtest.Values{"NG": ratings.Draw(r, "ratings")} })
		table := tableOf(t, "higher", rapid.SliceOfN(model, 2, 4).Draw(r, "models")...)
		for _, row := range table.Ranked {
			if lead := summary.Lead(table); strings.HasPrefix(lead, row.Entry.Model+" does best") != (row.RankWorst == 1) {
				r.Fatalf("%q, where %s could be %d to %d", lead, row.Entry.Model, row.RankBest, row.RankWorst)
			}
		}
	})
}
