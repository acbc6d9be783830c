package summary_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method"
)

// tableOf names the made-up models A, B and so on.
func tableOf(t *testing.T, better string, models ...boardtest.Values) *board.Table {
	t.Helper()
	b := boardtest.Benchmark(models[0])
	b.Dimensions[0].Better = better
	frame := boardtest.Frame(t, b)
	var entries []*board.Entry
	for i, values := range models {
		entries = append(entries, boardtest.Entry(t, frame, string(rune('A'+i)), values))
	}
	return boardtest.Table(frame, board.Filter{}, entries...)
}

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
		heading, verdict := summary.GapHeading(table), summary.Verdict(table.Figure, table.Row("A").Gap, summary.SidesOf(table))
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

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{summary.Value(method.Share, board.Estimate{}), summary.Absent},
		{summary.Value(method.Share, board.Point(0)), "0.0%"},
		{summary.Difference(method.Share, board.Point(-0.0001)), "0.0"},
		{summary.Difference(method.Share, board.Point(0.042)), "+4.2"},
		{summary.WithInterval(method.Coefficient, board.Estimate{Exists: true, Value: 0.1, HasInterval: true, Low: -0.2, High: 0.4}), "0.10 (−0.20 to 0.40)"},
		{summary.Coverage(0.999) + " " + summary.Coverage(0.29), "99% 29%"},
		{summary.Test(stats.Permutation{P: 0.0004}), "p < 0.001"},
		{summary.Test(stats.Permutation{P: math.NaN()}), summary.Absent},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
