package summary_test

import (
	"strings"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/board/validity"
)

func TestTheValidityHeadingClaimsNoMoreThanItsInterval(t *testing.T) {
	for _, c := range []struct {
		better    string
		low, high float64
		want      string
	}{
		{"higher", 0.1, 0.5, "follows"}, {"higher", -0.5, -0.1, "runs against"}, {"lower", -0.5, -0.1, "follows"}, {"higher", -0.1, 0.9, "no clear link"},
	} {
		table := tableOf(t, c.better, boardtest.Values{"NG": {0, 1}})
		analysis := &validity.Analysis{Correlations: []validity.Correlation{{
			Yardstick: validity.Yardstick{Kind: validity.Ours, Key: table.Figure.Key()}, Scope: "all",
			Spearman: board.Estimate{Exists: true, Value: (c.low + c.high) / 2, HasInterval: true, Low: c.low, High: c.high},
		}}}
		if got := summary.ValidityHeading(table.Board, analysis); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
