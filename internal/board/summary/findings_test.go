package summary_test

import (
	"strings"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method"
)

func TestAComparisonNamesAWinnerOnlyIfThePairedIntervalDoes(t *testing.T) {
	wide := boardtest.Values{"NG": {0.1, 0.8, 0.2, 0.7}}
	for _, c := range []struct {
		better string
		a, b   boardtest.Values
		want   string
	}{
		{"higher", wide, boardtest.Values{"NG": {0.2, 0.9, 0.3, 0.8}}, "B does better than A by 10.0 points"},
		{"lower", wide, boardtest.Values{"NG": {0.2, 0.9, 0.3, 0.8}}, "A does better than B by 10.0 points"},
		{"higher", wide, boardtest.Values{"NG": {0.9, 0.2, 0.8, 0.3}}, "A and B are too close to call"},
		{"higher", boardtest.Values{"NG": {1}}, boardtest.Values{"NG": {0}}, "A against B"},
	} {
		table := tableOf(t, c.better, c.a, c.b)
		b := table.Board
		if got := summary.Comparison(b, b.Compare(b.Scored[0], b.Scored[1], table.Query)); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestSentencesOnFindings(t *testing.T) {
	yam := findings.Row{Finding: findings.Finding{Kind: &method.FindingKind{Title: "Missing"}, Text: "yam"}}
	distinctive := func(z float64) string {
		yam.Contrast = &findings.Contrast{Z: z}
		return summary.Failures([]findings.Row{yam}, findings.Distinctive, "")
	}
	commonest := func(first, second int) string {
		rows := []findings.Row{yam, yam}
		rows[0].Samples, rows[1].Samples = first, second
		return summary.Failures(rows, findings.ByCount, "")
	}
	for _, pair := range [][2]string{
		{distinctive(2.9), "No failure clearly stands out"},
		{distinctive(3.1), "“yam” (missing) stands out most"},
		{commonest(3, 2), "“yam” (missing) is the commonest failure"},
		{commonest(3, 3), "The commonest failures"},
		{summary.Rate(board.Point(0.0001)), "<0.1%"},
		{summary.Rate(board.Point(0)), "0.0%"},
		{summary.Quoted("خبز"), "“\u2068خبز\u2069”"},
		{summary.Quoted(strings.Repeat("é", 91)), "“" + strings.Repeat("é", 90) + "…”"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
}
