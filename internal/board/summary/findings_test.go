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

func TestSentencesOnFindings(t *testing.T) {
	yam := findings.Row{Finding: findings.Finding{Kind: &method.FindingKind{Title: "Missing"}, Text: "yam"}}
	b := listing(t, boardtest.Values{"NG": {1}}).Board
	narrowed := findings.Filter{Filter: board.Filter{Category: "even"}, Entry: "A", Kind: "missing", Dimension: boardtest.Dimension}
	distinctive := func(z float64) string {
		yam.Contrast = &findings.Contrast{Z: z, Country: b.Country("NG")}
		return summary.Failures(b, findings.Listing{Rows: []findings.Row{yam}}, true, findings.Distinctive, narrowed)
	}
	commonest := func(first, second int) string {
		rows := []findings.Row{yam, yam}
		rows[0].Samples, rows[1].Samples = first, second
		return summary.Failures(b, findings.Listing{Rows: rows}, true, findings.ByCount, findings.Filter{})
	}
	for _, pair := range [][2]string{
		{distinctive(2.9), "Nothing clearly stands out among failures of the kind “missing” under “Fit” in A’s samples in the category “even”"},
		{distinctive(3.1), "“yam” stands out most among failures of the kind “missing” under “Fit” in A’s samples for Nigeria in the category “even”"},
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
