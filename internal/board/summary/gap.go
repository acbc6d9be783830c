package summary

import (
	"math"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// gapRows is the rows that a sentence on the gap speaks of: the ranked ones, or else the best there are.
func gapRows(t *board.Table) []*board.Row { return t.Foremost(hasGap) }

func hasGap(row *board.Row) bool { return row.Gap.Exists }

// HasGap reports whether any row of a table has a gap.
func HasGap(t *board.Table) bool { return len(gapRows(t)) > 0 }

// GapHeading says what a table's gaps show, as far as their verdicts bear it.
func GapHeading(t *board.Table) string {
	c := gapClaim(t)
	c.size = ""
	return c.String()
}

// GapQuote is GapHeading with the size of the gaps, to be quoted alone.
func GapQuote(t *board.Table) string { return gapClaim(t).String() + "." }

func gapClaim(t *board.Table) claim {
	rows := gapRows(t)
	if len(rows) == 0 {
		return claimOn(t).saying("No North–South gap can be worked out")
	}
	if rows[0].Entry.IsReported() {
		return reportedGapClaim(t, rows)
	}
	if apart := lists.Filter(rows, func(row *board.Row) bool { return row.Gap.Sign() != 0 }); len(apart) > 0 {
		return clearGapClaim(t, apart)
	}
	c := claimOnGaps(t, rows)
	if !slices.ContainsFunc(rows, func(row *board.Row) bool { return row.Gap.Decides() }) {
		c.subject, c.prompts = nil, 0
		return c.saying("Too few prompts to judge a gap between " + c.sides.both())
	}
	return c.denying("clear gap between " + c.sides.both())
}

// claimOnGaps starts a claim about the gaps of some of the rows that gapRows gives.
func claimOnGaps(t *board.Table, some []*board.Row) claim {
	c := claimOn(t)
	c.subject, c.among = some, gapRows(t)
	c.ranked = len(c.among) < len(lists.Filter(t.Rows(), hasGap))
	c.sides, c.prompts = sidesOf(t, some), fewestOnASide(some)
	if slices.ContainsFunc(some, func(row *board.Row) bool { return silentOnTheBetterSide(t, row) }) {
		c.silence = "but with more silence where the figure is lower"
	}
	return c
}

// clearGapClaim is about the rows whose intervals leave out zero, and is only as strong as the weakest of their verdicts.
func clearGapClaim(t *board.Table, apart []*board.Row) claim {
	c := claimOnGaps(t, apart)
	c.isMean, c.size, c.verdict = true, sizeOf(t.Unit(), apart), board.Holds
	if slices.ContainsFunc(apart, func(row *board.Row) bool { return row.Verdict != board.Holds }) {
		c.verdict = board.TheseCountries
	}
	if pointBothWays(apart) {
		c.but = bothWays
		return c.saying("score differently for " + c.sides.both())
	}
	if favoured := Favours(t.Figure, apart[0].Gap); favoured != "" {
		first, second := c.sides.from(favoured)
		return c.saying(verb("serve", apart) + " " + first + " better than " + second)
	}
	return c.saying(verb("score", apart) + " " + higherOrLower(c.sides, apart[0].Gap))
}

const bothWays = "not all in the same direction"

func pointBothWays(rows []*board.Row) bool {
	return slices.ContainsFunc(rows, func(row *board.Row) bool { return row.Gap.Value*rows[0].Gap.Value < 0 })
}

// reportedGapClaim says only what a paper's figures are, and not even that of a gap which one country makes.
func reportedGapClaim(t *board.Table, rows []*board.Row) claim {
	steady := lists.Filter(rows, func(row *board.Row) bool {
		turnsRound := func(left board.LeftOut) bool { return left.Gap*row.Gap.Value <= 0 }
		return row.Gap.Value != 0 && !slices.ContainsFunc(t.Robustness(row).LeftOut, turnsRound)
	})
	if len(steady) == 0 {
		c := claimOnGaps(t, rows)
		c.subject, c.chosenAs = nil, " for %s"
		return c.saying("No reported gap keeps its sign with each country left out in turn, between " + c.sides.both())
	}
	c := claimOnGaps(t, steady)
	c.ranked, c.isMean, c.size = false, true, sizeOf(t.Unit(), steady)
	if len(steady) < len(rows) {
		c.but = "counting only gaps that keep their sign whichever country is left out"
	}
	reported := agreeing(len(steady), "is", "are") + " reported to score "
	if pointBothWays(steady) {
		c.but = strings.TrimSuffix(bothWays+", "+c.but, ", ")
		return c.saying(reported + "differently for " + c.sides.both())
	}
	return c.saying(reported + higherOrLower(c.sides, steady[0].Gap))
}

func higherOrLower(sides Sides, gap board.Estimate) string {
	if gap.Value > 0 {
		return "higher for " + sides.North + " than for " + sides.South
	}
	return "lower for " + sides.North + " than for " + sides.South
}

func fewestOnASide(rows []*board.Row) int {
	return slices.Min(lists.Map(rows, func(row *board.Row) int { return min(row.North.Prompts, row.South.Prompts) }))
}

// sizeOf writes how large some rows' gaps are: "3.1 to 8.0 points".
func sizeOf(unit method.Unit, rows []*board.Row) string {
	sizes := lists.Map(rows, func(row *board.Row) float64 { return math.Abs(row.Gap.Value) })
	least, most := slices.Min(sizes), slices.Max(sizes)
	if Bare(unit, least) == Bare(unit, most) {
		return Points(unit, most)
	}
	return Bare(unit, least) + " to " + Points(unit, most)
}

// GapSource says how good the source of a table's gap is.
func GapSource(t *board.Table) string {
	rows := gapRows(t)
	switch {
	case t.Board.Demo():
		return MadeUp
	case len(rows) == 0:
		return ""
	case rows[0].Entry.IsReported():
		return "Reported, with no intervals. Source: " + text.Sentence(rows[0].Gap.Source)
	case slices.ContainsFunc(rows, func(row *board.Row) bool { return row.Entry.Evidence == benchmark.Supplied }):
		return "Scored here, at least partly from submitters' own similarities" + judgedBy(rows) + ", with 95% intervals."
	}
	return "Recomputed here from the samples" + judgedBy(rows) + ", with 95% intervals."
}

func judgedBy(rows []*board.Row) string {
	judges := text.Distinct(lists.Map(rows, func(row *board.Row) string { return row.Entry.Judge }))
	if len(judges) == 0 {
		return ""
	}
	return " (judge: " + text.JoinSome(judges, 2) + ")"
}
