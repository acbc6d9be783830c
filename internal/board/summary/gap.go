package summary

import (
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// gapRows is the rows that a sentence on the gap speaks of: the ranked ones, or else the best there are.
func gapRows(t *board.Table) []*board.Row {
	for _, section := range [][]*board.Row{t.Ranked, t.Reported, t.Unranked} {
		if rows := lists.Filter(section, hasGap); len(rows) > 0 {
			return rows
		}
	}
	return nil
}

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
	return c
}

// clearGapClaim is about the rows whose intervals leave out zero, and is only as strong as the weakest of their verdicts.
func clearGapClaim(t *board.Table, apart []*board.Row) claim {
	c := claimOnGaps(t, apart)
	c.isMean, c.size, c.verdict = true, sizeOf(t.Unit(), apart), board.Holds
	if slices.ContainsFunc(apart, func(row *board.Row) bool { return row.Verdict != board.Holds }) {
		c.verdict = board.TheseCountries
	}
	if slices.ContainsFunc(apart, func(row *board.Row) bool { return silentOnTheBetterSide(t, row) }) {
		c.but = "but with more silence where the figure is lower"
	}
	sign := apart[0].Gap.Sign()
	if slices.ContainsFunc(apart, func(row *board.Row) bool { return row.Gap.Sign() != sign }) {
		c.but = "not all in the same direction"
		return c.saying("score differently for " + c.sides.both())
	}
	if favoured := Favours(t.Figure, apart[0].Gap); favoured != "" {
		first, second := c.sides.from(favoured)
		return c.saying(verb("serve", apart) + " " + first + " better than " + second)
	}
	return c.saying(verb("score", apart) + " " + higherOrLower(c.sides, apart[0].Gap))
}

// reportedGapClaim says only what a paper's figures are, and not even that where one country makes the gap.
func reportedGapClaim(t *board.Table, rows []*board.Row) claim {
	c := claimOnGaps(t, rows)
	c.ranked, c.chosenAs = false, " for %s"
	for _, row := range rows {
		turnsRound := func(left board.LeftOut) bool { return left.Gap*row.Gap.Value <= 0 }
		if row.Gap.Value*rows[0].Gap.Value <= 0 || slices.ContainsFunc(t.Robustness(row).LeftOut, turnsRound) {
			c.subject = nil
			return c.saying("The reported figures show no clear gap between " + c.sides.both())
		}
	}
	c.isMean, c.size = true, sizeOf(t.Unit(), rows)
	return c.saying(agreeing(len(rows), "is", "are") + " reported to score " + higherOrLower(c.sides, rows[0].Gap))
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
