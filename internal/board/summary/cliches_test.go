package summary_test

import (
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/board/summary"
)

func TestPercentNeverRoundsToNoneOrAll(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.004: "<1%", 0.125: "13%", 0.996: ">99%", 1 - 1e-15: "100%"} {
		if got := summary.Percent(share); got != want {
			t.Errorf("%v is %s, want %s", share, got, want)
		}
	}
}

func TestClichesSayTheLimitOfTheirMatcher(t *testing.T) {
	for matcher, want := range map[string]string{"lexical": "knows no synonyms", "embedding": "may be too low"} {
		b := &benchmark.Benchmark{Method: "descriptors", Protocol: benchmark.Protocol{Matcher: matcher}}
		on := board.New(boardtest.Frame(t, b), benchmark.Revision{}, nil)
		said := strings.Join(summary.ClicheCaveats(on, cliches.List{Rows: []*cliches.Row{{}}}, cliches.Filter{}), " ")
		if !strings.Contains(said, want) || !strings.Contains(said, "Written by: not stated.") {
			t.Errorf("%s: %s", matcher, said)
		}
	}
}

func TestAnExcessIsWorkedOutInWords(t *testing.T) {
	excess := board.Estimate{Exists: true, Value: 0.4, HasInterval: true, Low: 0.3, High: 0.5, Prompts: 20}
	for want, row := range map[string]cliches.Row{
		"50.0 points ahead of the lists. In all other countries they are 10.0 points ahead, which leaves an excess of 40.0 points (30.0–50.0).": {
			Kind: cliches.Overused, Said: 0.6, Listed: 0.1, Excess: excess, Elsewhere: board.Point(0.1),
		},
		"40.0 points behind the lists. In all other countries they are not behind, so the excess is 40.0": {
			Kind: cliches.Underused, Said: 0.1, Listed: 0.5, Excess: excess, Elsewhere: board.Point(-0.1),
		},
		"There is no other country to compare with": {Kind: cliches.Overused, Said: 0.4, Excess: excess},
	} {
		if got := summary.ClicheExcess(&row); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
