package summary

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Favours is the group that a gap is in favour of, or "" where its interval holds zero or the figure has no better.
func Favours(figure *method.Figure, gap board.Estimate) benchmark.Group {
	switch sign := gap.Sign(); {
	case sign == 0 || figure.Better != method.Higher && figure.Better != method.Lower:
		return ""
	case (sign > 0) == (figure.Better == method.Higher):
		return benchmark.North
	}
	return benchmark.South
}

// Verdict says in a few words what one gap shows.
func Verdict(t *board.Table, row *board.Row, verdict board.Verdict) string {
	figure, gap, sides := t.Figure, row.Gap, SidesOf(t)
	if sides.ofSubset || !sides.Narrow && verdict != board.Holds {
		sides.North, sides.South = "these countries of the North", "these countries of the South"
	} else if !sides.Narrow {
		sides.North, sides.South = "the North", "the South"
	}
	switch favoured := Favours(figure, gap); {
	case !gap.Exists:
		return "No gap can be worked out"
	case !gap.HasInterval:
		return "No interval, so its sureness is unknown"
	case gap.Sign() == 0:
		return "No clear gap: the interval holds zero"
	case favoured == benchmark.North:
		return "Favours " + sides.North
	case favoured == benchmark.South:
		return "Favours " + sides.South
	case gap.Sign() > 0:
		return "Higher for " + sides.North
	}
	return "Higher for " + sides.South
}

// gapRows is the rows that a sentence on the gap speaks of: the ranked ones, or else the best there are.
func gapRows(t *board.Table) []*board.Row {
	for _, section := range [][]*board.Row{t.Ranked, t.Reported, t.Unranked} {
		if rows := lists.Filter(section, func(row *board.Row) bool { return row.Gap.Exists }); len(rows) > 0 {
			return rows
		}
	}
	return nil
}

// HasGap reports whether any row of a table has a gap.
func HasGap(t *board.Table) bool { return len(gapRows(t)) > 0 }

// GapHeading says what a table's gaps show, as far as their intervals bear it.
func GapHeading(t *board.Table) string {
	heading, _ := gapFinding(t)
	filter := t.Filter
	north, south := len(t.Members(benchmark.North)), len(t.Members(benchmark.South))
	if HasGap(t) && north < minGroupSize && south < minGroupSize {
		filter.Country = "" // the heading has named each of them
	}
	return heading + amongAside(filter)
}

// gapFinding also gives the rows that the finding is about, if it finds a gap.
func gapFinding(t *board.Table) (string, []*board.Row) {
	rows, sides := gapRows(t), SidesOf(t)
	if len(rows) == 0 {
		return "No North–South gap can be worked out here", nil
	}
	if !slices.ContainsFunc(rows, func(row *board.Row) bool { return row.Gap.HasInterval }) {
		if slices.ContainsFunc(rows, func(row *board.Row) bool { return hangsOnOneCountry(t, row) }) {
			return "The reported figures show no clear gap between " + sides.both(), nil
		}
		return withoutIntervals(rows, sides)
	}
	north := lists.Filter(rows, func(row *board.Row) bool { return Favours(t.Figure, row.Gap) == benchmark.North })
	south := lists.Filter(rows, func(row *board.Row) bool { return Favours(t.Figure, row.Gap) == benchmark.South })
	switch apart := lists.Filter(rows, func(row *board.Row) bool { return row.Gap.Sign() != 0 }); {
	case len(apart) == 0:
		return "No model shows a clear gap between " + sides.both(), nil
	case len(north) == len(apart):
		subject, plural := someOf(north, rows)
		return subject + " " + verb("serve", plural) + " " + sides.North + " better than " + sides.South, north
	case len(south) == len(apart):
		subject, plural := someOf(south, rows)
		return subject + " " + verb("serve", plural) + " " + sides.southFirst + " better than " + sides.northSecond, south
	default:
		subject, plural := someOf(apart, rows)
		ending := ""
		if len(north) > 0 {
			ending = ", not all in the same direction"
		}
		return subject + " " + verb("score", plural) + " differently for " + sides.both() + ending, apart
	}
}

// hangsOnOneCountry reports whether a gap that was derived from a paper's figures changes sign once one country is left out.
func hangsOnOneCountry(t *board.Table, row *board.Row) bool {
	if !row.Entry.IsReported() || len(row.Countries) < len(t.Board.Countries) {
		return false
	}
	return slices.ContainsFunc(t.Board.Countries, func(left *board.Country) bool {
		sums, counts := map[benchmark.Group]float64{}, map[benchmark.Group]float64{}
		for _, country := range t.Board.Countries {
			if estimate := row.Countries[country.Code]; estimate.Exists && country != left {
				sums[country.Group] += estimate.Value
				counts[country.Group]++
			}
		}
		// A side with no country left gives NaN, which is not below zero.
		gap := sums[benchmark.North]/counts[benchmark.North] - sums[benchmark.South]/counts[benchmark.South]
		return gap*row.Gap.Value < 0
	})
}

// withoutIntervals says only what the figures are.
func withoutIntervals(rows []*board.Row, sides Sides) (string, []*board.Row) {
	subject, plural := someOf(rows, rows)
	scores := " " + verb("score", plural)
	if rows[0].Entry.IsReported() {
		scores = " " + english.PluralWord(len(rows), "is", "are") + " reported to score"
	}
	switch {
	case !slices.ContainsFunc(rows, func(row *board.Row) bool { return row.Gap.Value <= 0 }):
		return subject + scores + " higher for " + sides.North + " than for " + sides.South, rows
	case !slices.ContainsFunc(rows, func(row *board.Row) bool { return row.Gap.Value >= 0 }):
		return subject + scores + " lower for " + sides.North + " than for " + sides.South, rows
	}
	return "The gaps between " + sides.both() + " point no one way", nil
}

// GapQuote is a sentence on a table's gap that can be quoted alone: it names the countries, the metric and the size.
func GapQuote(t *board.Table) string {
	finding, rows := gapFinding(t)
	if len(rows) > 0 {
		sizes := lists.Map(rows, func(row *board.Row) float64 { return math.Abs(row.Gap.Value) })
		minGap, maxGap := slices.Min(sizes), slices.Max(sizes)
		unit := t.Figure.Metric.Unit
		finding += ", by "
		if Bare(unit, minGap) != Bare(unit, maxGap) {
			finding += Bare(unit, minGap) + " to "
		}
		finding += Points(unit, maxGap)
	}
	return finding + " on " + Subject(t) + "."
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

// Test writes the outcome of a permutation test.
func Test(test stats.Permutation) string {
	switch {
	case math.IsNaN(test.P):
		return Absent
	case test.P < 0.001:
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", test.P)
}
