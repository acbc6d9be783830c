package components

import (
	"math"
	"strconv"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// gapCheck is one of the three checks behind a verdict, in words. One that could not be made is left out.
type gapCheck struct {
	passed bool
	words  string
}

func gapChecks(unit method.Unit, gap board.Estimate, r board.Robustness) (checks []gapCheck) {
	switch {
	case r.Verdict == board.NoVerdict && gap.Exists:
		checks = append(checks, gapCheck{false, "Too few prompts to trust an interval."})
	case gap.Sign() != 0:
		checks = append(checks, gapCheck{true, "The interval leaves out zero."})
	case gap.HasInterval:
		checks = append(checks, gapCheck{false, "The interval holds zero."})
	}
	switch p := summary.Test(r.Test) + "."; {
	case r.SplitMatters():
		checks = append(checks, gapCheck{true, "Other splits of the countries seldom reach it: " + p})
	case r.TooFewToTest():
		checks = append(checks, gapCheck{false, "Too few countries to test the split: " + p})
	case !math.IsNaN(r.Test.P):
		checks = append(checks, gapCheck{false, "Other splits of the countries reach it too: " + p})
	}
	if words := leftOutWords(unit, r); words != "" {
		checks = append(checks, gapCheck{len(r.HangsOn) == 0, words})
	}
	return checks
}

func leftOutWords(unit method.Unit, r board.Robustness) string {
	var sentences []string
	changers, alone := r.SignChangers()
	if len(alone) > 0 {
		sentences = append(sentences, "There is no gap to work out without "+anyOf(alone)+".")
	}
	if len(changers) > 0 {
		sentences = append(sentences, "Its sign changes without "+anyOf(changers)+".")
	}
	lowest, highest, ok := r.Ends()
	if !ok {
		return strings.Join(sentences, " ")
	}
	if len(r.HangsOn) == 0 {
		sentences = append(sentences, "No one country changes its sign.")
	}
	without := func(left board.LeftOut) string {
		return summary.Signed(unit, left.Gap) + " without " + geo.NameInSentence(left.Country.Code)
	}
	return strings.Join(append(sentences, "From "+without(lowest)+" to "+without(highest)+"."), " ")
}

// anyOf names countries of which one is enough.
func anyOf(countries []*board.Country) string {
	const maxNamed = 4
	names := lists.Map(countries, func(c *board.Country) string { return geo.NameInSentence(c.Code) })
	if len(names) == 1 {
		return names[0]
	}
	return "any one of " + text.JoinSome(names, maxNamed)
}

// verdictWords follows a verdict's name, and leaves to the checks what they say themselves.
func verdictWords(t *board.Table, row *board.Row) string {
	switch {
	case row.Verdict == board.NoVerdict && row.Gap.Exists:
		return ""
	case row.Verdict == board.Unclear && row.Gap.HasInterval:
		return "No gap is shown."
	}
	return summary.Verdict(t, row) + "."
}

// checksAxis spans all that the checks draw.
func checksAxis(t *board.Table, checks board.Checks) axis {
	also := []board.Estimate{zero}
	for _, r := range checks.Robustness {
		if lowest, highest, ok := r.Ends(); ok {
			also = append(also, board.Point(lowest.Gap), board.Point(highest.Gap))
		}
	}
	if checks.Baseline != nil {
		also = append(also, checks.Baseline.Gap)
	}
	return axisOf(t.Unit(), t.Rows(), gap, also...)
}

func thresholdName(threshold float64) string { return strconv.FormatFloat(threshold, 'f', -1, 64) }

// sweptRows is the table's rows that have figures at other thresholds.
func sweptRows(t *board.Table, sweep *board.Sweep) []*board.Row {
	if sweep == nil {
		return nil
	}
	return lists.Filter(t.Scored(), func(row *board.Row) bool { return len(sweep.Rows[row.Entry.ID]) > 0 })
}

// sweepCount is how many of some rows have a quality at every threshold.
type sweepCount struct{ name, count string }

// sweepCounts counts among the rows shown.
func sweepCounts(sweep *board.Sweep, rows []*board.Row) (counts []sweepCount) {
	add := func(name string, among []*board.Row, passes func(entryID string) bool) {
		passed := lists.Filter(among, func(row *board.Row) bool { return passes(row.Entry.ID) })
		if len(among) > 0 {
			counts = append(counts, sweepCount{name, text.Number(len(passed)) + " of " + text.Number(len(among))})
		}
	}
	gaps := lists.Filter(rows, func(row *board.Row) bool { return row.Gap.Exists })
	add("Gaps that keep their sign", gaps, sweep.KeepsSign)
	add("Intervals that stay clear of zero", gaps, sweep.StaysClear)
	add("Ranks that stay the same", lists.Filter(rows, func(row *board.Row) bool { return row.Rank > 0 }), sweep.KeepsRank)
	return counts
}
