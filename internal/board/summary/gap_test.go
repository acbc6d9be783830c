package summary_test

import (
	"strings"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/summary"
)

func TestGapSentences(t *testing.T) {
	high, low, wide := []float64{0.7, 0.9}, []float64{0.2, 0.4}, []float64{0, 1}
	for _, c := range []struct {
		better           string
		models           []boardtest.Values
		heading, verdict string
	}{
		{"higher", []boardtest.Values{{"US": high, "DZ": low, "CM": low, "KE": low, "NG": low, "ZA": low}},
			"A serves the United States better than five African countries", "Favours the United States"},
		{"lower", []boardtest.Values{{"US": high, "JP": high, "NG": low, "IN": low, "BR": low}},
			"A serves three countries better than Japan and the United States", "Favours three other countries"},
		{"higher", []boardtest.Values{{"US": high, "JP": high, "FR": high, "NG": low, "IN": low, "BR": low}},
			"A serves three countries of the North better than three of the South", "Favours the North"},
		{"higher", []boardtest.Values{{"FR": high, "NG": wide}}, "No model shows a clear gap between France and Nigeria", "the interval holds zero"},
		{"higher", []boardtest.Values{{"FR": high, "NG": low}, {"FR": low, "NG": high}}, "Both models score differently for France and Nigeria, not all in the same direction", "Favours France"},
		{"higher", []boardtest.Values{{"FR": {1}, "NG": {0}}}, "A scores higher for France than for Nigeria", "No interval"},
		{"higher", []boardtest.Values{{"NG": low}}, "gap can be worked out", "No gap"},
	} {
		table := tableOf(t, c.better, c.models...)
		heading, verdict := summary.GapHeading(table), summary.Verdict(table, table.Row("A"), table.Verdict(table.Row("A")))
		if !strings.Contains(heading, c.heading) || !strings.Contains(verdict, c.verdict) {
			t.Errorf("got  %q, %q\nwant %q, %q", heading, verdict, c.heading, c.verdict)
		}
	}
}

func TestAQuoteNamesCountriesSizeMetricAndSource(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": nil, "NG": nil}))
	table := boardtest.Table(frame, board.Filter{}, boardtest.Paper("A", map[string]float64{"FR": 0.6, "NG": 0.5}), boardtest.Paper("B", map[string]float64{"FR": 0.7, "NG": 0.5}))
	got := summary.GapQuote(table) + " " + summary.GapSource(table)
	for _, part := range []string{"Both models are reported", "higher for France than for Nigeria", "10.0 to 20.0 points", "mean rating", "no intervals", "A made-up paper"} {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from %q", part, got)
		}
	}
	if table.Board.Revision.Demo = true; summary.GapSource(table) != summary.MadeUp {
		t.Errorf("the demo's source: %q", summary.GapSource(table))
	}
}

func TestAPapersGapThatHangsOnOneCountryIsNotCalledOne(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": nil, "JP": nil, "NG": nil, "IN": nil}))
	for japan, want := range map[float64]string{0.2: "show no clear gap", 0.8: "higher for France and Japan"} {
		paper := boardtest.Paper("A", map[string]float64{"FR": 0.7, "JP": japan, "NG": 0.6, "IN": 0.6})
		if got := summary.GapHeading(boardtest.Table(frame, board.Filter{}, paper)); !strings.Contains(got, want) {
			t.Errorf("with Japan at %g: %q", japan, got)
		}
	}
}

func TestAPapersMeansAreNotPinnedOnAnImportsCountries(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"US": {0}, "IR": {0}}))
	table := boardtest.Table(frame, board.Filter{}, boardtest.Paper("A", map[string]float64{"north": 0.6, "south": 0.5}))
	if got := summary.GapHeading(table); !strings.Contains(got, "higher for the North than for the South") {
		t.Errorf("got %q", got)
	}
}
