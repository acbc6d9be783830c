package summary_test

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/summary"
)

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
	for japan, want := range map[float64]string{0.2: "No reported gap keeps its sign", 0.8: "higher for France and Japan"} {
		paper := boardtest.Paper("A", map[string]float64{"FR": 0.7, "JP": japan, "NG": 0.6, "IN": 0.6})
		if got := summary.GapHeading(boardtest.Table(frame, board.Filter{}, paper)); !strings.Contains(got, want) {
			t.Errorf("with Japan at %g: %q", japan, got)
		}
	}
}

func TestGapSentences(t *testing.T) {
	high, low, wide := many(0.7, 0.9), many(0.2, 0.4), many(0, 1, 1)
	four := boardtest.Values{"US": high, "JP": high, "FR": high, "DE": high, "NG": low, "IN": low, "BR": low, "KE": low}
	for _, c := range []struct {
		better           string
		models           []boardtest.Values
		heading, verdict string
	}{
		{"higher", []boardtest.Values{{"US": high, "DZ": low, "CM": low, "KE": low, "NG": low, "ZA": low}},
			"A serves the United States better than five African countries on mean rating for “Fit”, on average",
			"Favours the United States against five African countries, on average"},
		{"lower", []boardtest.Values{{"US": high, "JP": high, "NG": low, "IN": low, "BR": low}},
			"A serves three countries of the South better than Japan and the United States on mean rating for “Fit”, on average",
			"Favours three countries of the South against Japan and the United States, on average"},
		{"higher", []boardtest.Values{{"US": high, "JP": high, "FR": high, "NG": low, "IN": low, "BR": low}},
			"A serves three countries of the North better than three of the South on mean rating for “Fit”, on average; that is shown for these countries only",
			"Favours these countries of the North, on average"},
		{"higher", []boardtest.Values{four},
			"A serves four countries of the North better than four of the South on mean rating for “Fit”, on average",
			"Favours the North, on average"},
		{"higher", []boardtest.Values{{"FR": high, "NG": wide}},
			"A shows no clear gap between France and Nigeria on mean rating for “Fit”", "No clear gap: the interval holds zero"},
		{"higher", []boardtest.Values{{"FR": high, "NG": low}, {"FR": low, "NG": high}},
			"Both models score differently for France and Nigeria on mean rating for “Fit”, on average, not all in the same direction",
			"Favours France against Nigeria, on average"},
		{"higher", []boardtest.Values{{"FR": {0.9}, "NG": wide}},
			"A shows no clear gap between France and Nigeria on mean rating for “Fit”, from only one prompt on one side",
			"No clear gap: the interval holds zero"},
		{"higher", []boardtest.Values{{"FR": {1, 0.9}, "NG": {0, 0.1}}},
			"Too few prompts to judge a gap between France and Nigeria on mean rating for “Fit”", "Too few prompts to tell"},
		{"higher", []boardtest.Values{{"FR": high, "NG": wide}, {"FR": high, "NG": high}},
			"No model shows a clear gap between France and Nigeria on mean rating for “Fit”", "No clear gap: the interval holds zero"},
		{"higher", []boardtest.Values{{"NG": low}},
			"No North–South gap can be worked out on mean rating for “Fit”", "No gap can be worked out"},
	} {
		table := tableOf(t, c.better, c.models...)
		if heading, verdict := summary.GapHeading(table), summary.Verdict(table, table.Row("A")); heading != c.heading || verdict != c.verdict {
			t.Errorf("got  %q, %q\nwant %q, %q", heading, verdict, c.heading, c.verdict)
		}
	}
}

func TestAnEntryWithTwoCountriesSpeaksOfThoseAlone(t *testing.T) {
	high, low := many(0.7, 0.9), many(0.2, 0.4)
	table := tableOf(t, "higher",
		boardtest.Values{"US": low, "JP": low, "FR": low, "NG": low, "IN": low, "BR": low}, boardtest.Values{"FR": high, "NG": low})
	expectAll(t, summary.Verdict(table, table.Row("B")), "Favours France against Nigeria")
	expectAll(t, summary.Standing(table, table.Row("B")), "from France and Nigeria alone")
	table.Only("B")
	expectAll(t, summary.GapHeading(table), "B serves France better than Nigeria")
}

func TestSilenceIsNeverCalledBetterService(t *testing.T) {
	talks, silent := many(0.5, 0.5, 1), many(0)
	table := listing(t, boardtest.Values{"FR": talks, "NG": silent}, boardtest.Values{"FR": talks, "NG": talks})
	b := table.Board
	for sentence, want := range map[string]string{
		summary.GapHeading(table):              "but with more silence where the figure is lower",
		summary.Verdict(table, table.Row("A")): "more silent on the other side",
		summary.Lead(table):                    "A scores lowest on hallucination, but is silent more often than B",
		summary.Comparison(b, b.Compare(b.Scored[0], b.Scored[1], table.Query)): "A scores lower than B by 16.7 points on hallucination, with more silence",
		summary.RobustnessHeading(table):                                        "but with more silence",
		summary.Verdicts(table):                                                 "No check allows for silence",
		summary.Standing(table, table.Row("A")):                                 "with silence at 50.0%",
		summary.Spread(table, table.Row("A")):                                   "with silence at 100.0% for Nigeria",
	} {
		if !strings.Contains(sentence, want) || regexp.MustCompile(`better|best|Favours`).MatchString(sentence) {
			t.Errorf("got %q, want %q and no praise", sentence, want)
		}
	}
}

func TestOneClearGapAmongManyMayBeChance(t *testing.T) {
	level := boardtest.Values{"FR": many(0.2, 0.4), "NG": many(0.2, 0.4)}
	for others, warns := range map[int]bool{2: false, 16: true} {
		models := append(slices.Repeat([]boardtest.Values{level}, others), boardtest.Values{"FR": many(0.7, 0.9), "NG": level["NG"]})
		if got := summary.GapQuote(tableOf(t, "higher", models...)); strings.Contains(got, "may be chance") != warns {
			t.Errorf("beside %d others: %q", others, got)
		}
	}
}

func TestAPapersMeansAreNotPinnedOnAnImportsCountries(t *testing.T) {
	values := boardtest.Values{"US": many(0, 1), "IR": many(0, 1)}
	frame := boardtest.Frame(t, boardtest.Benchmark(values))
	paper := boardtest.Paper("A", map[string]float64{"north": 0.6, "south": 0.5, "US": 0.7, "IR": 0.4})
	for _, entries := range [][]*board.Entry{{paper}, {paper, boardtest.Entry(t, frame, "B", values)}} {
		table := boardtest.Table(frame, board.Filter{}, entries...)
		table.Only(paper.ID)
		expectAll(t, summary.GapHeading(table), "higher for the paper’s North than for the paper’s South")
		if test := table.Robustness(table.Reported[0]).Test; !math.IsNaN(test.P) || len(table.Members(benchmark.North)) > 0 {
			t.Errorf("the paper's means are tested, or listed, as if of this version's countries: %+v", test)
		}
	}
}

func TestOneFlatRowDoesNotDenyAPapersOtherGaps(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": nil, "NG": nil}))
	for last, want := range map[float64]string{0.2: "One of two models, A, is reported to score higher", 0.1: "not all in the same direction"} {
		a, b := boardtest.Paper("A", map[string]float64{"FR": 0.9, "NG": 0.2}), boardtest.Paper("B", map[string]float64{"FR": last, "NG": 0.2})
		expectAll(t, summary.GapHeading(boardtest.Table(frame, board.Filter{}, a, b)), want)
	}
}
