package summary

import (
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Subject is a table's figure and filter, for the middle of a sentence.
func Subject(t *board.Table) string {
	return text.Lower(FigureName(t.Board.Benchmark, t.Figure)) + WhereMean(t.Board, t.Filter)
}

// Lead says who leads a table. It calls an entry best only if its worst possible rank is 1.
func Lead(t *board.Table) string {
	subject := Subject(t)
	contenders := lists.Filter(t.Ranked, func(row *board.Row) bool { return row.RankBest == 1 })
	reported := lists.Filter(t.Reported, func(row *board.Row) bool { return row.HasAny() })
	switch {
	case len(t.Board.Scored) > 0 && len(t.Board.Prompts(t.Filter)) == 0 && t.Filter != t.OfCountries():
		return "There are no prompts" + t.Where()
	case !t.HasFigures():
		return "No figures yet on " + subject
	case len(OnlyThin(t.Board, t.Filter)) > 0 && len(reported) == 0:
		return "Too few prompts for a mean of " + subject
	case !t.Ordered():
		return text.Upper(subject) + ", model by model"
	case len(t.Ranked) == 0 && len(reported) == 1:
		return "One model has a published figure on " + subject
	case len(t.Ranked) == 0 && len(reported) > 1:
		return text.Upper(Spelled(len(reported))) + " " + rowsNoun(reported) + " have published figures on " + subject
	case len(t.Ranked) == 0:
		return "No entry has a rank yet on " + subject
	case len(t.Ranked) == 1:
		return t.Ranked[0].Entry.Name() + " is the only ranked entry on " + subject
	case !t.Ranked[0].All.HasInterval:
		return "With no intervals, no model can be called best on " + subject
	case len(contenders) == 1 && contenders[0].RankWorst == 1:
		return contenders[0].Entry.Name() + " does best on " + subject
	case len(contenders) == 2:
		return contenders[0].Entry.Name() + " and " + contenders[1].Entry.Name() + " are too close to call on " + subject
	}
	return "No model is clearly best on " + subject
}

// Spread says how far apart one row's countries lie.
func Spread(t *board.Table, row *board.Row) string {
	if row == nil || row.LeastServed == nil || row.LeastServed == row.BestServed {
		return text.Upper(Subject(t)) + ", country by country"
	}
	unit := t.Figure.Metric.Unit
	return row.Entry.Name() + " scores " + Value(unit, row.Countries[row.BestServed.Code]) + " for " + geo.NameInSentence(row.BestServed.Code) +
		" and " + Value(unit, row.Countries[row.LeastServed.Code]) + " for " + geo.NameInSentence(row.LeastServed.Code) +
		amongAside(t.Filter)
}

// Standing says how one entry does.
func Standing(t *board.Table, row *board.Row) string {
	if !row.All.Exists {
		return row.Entry.Name() + " on " + t.Board.Benchmark.Title
	}
	scores := " scores "
	if row.Entry.IsReported() {
		scores = " is reported at "
	}
	return row.Entry.Name() + scores + Value(t.Figure.Metric.Unit, row.All) + " on " + Subject(t)
}

// NoData says why a table is empty, and how to get some figures.
func NoData(t *board.Table) string {
	b := t.Board
	counted := func(c *board.Country) bool { return t.InMean(c) && len(t.Filter.Prompts(c)) > 0 }
	switch {
	case len(b.Listed()) == 0 && len(b.Benchmark.Prompts) == 0:
		return "This benchmark is known here only from its paper, and we have no figures per model from it. A maintainer can add a paper's figures with `cultureboard entry add --reported`, or a version with prompts with `cultureboard benchmark add`."
	case len(b.Listed()) == 0:
		return "No results have been added yet. A maintainer can add some with `cultureboard entry add`."
	case len(b.Scored) == 0:
		return "The published figures do not go into this much detail, and there are no samples here to work it out from. Try another metric or fewer filters."
	case len(b.Prompts(t.Filter)) == 0:
		return "No prompt passes all of these filters. Try fewer of them."
	case !slices.ContainsFunc(b.Countries, counted):
		return "Every country in this view has too few prompts to count towards a mean. Choose one country to see its own figure."
	}
	return "No entry has the evidence that this metric needs here. " + t.Figure.Metric.Explanation + " Try another metric or fewer filters."
}

// Hardest names the dimension in which the ranked entries do least well, and calls it the hardest only where that is sure.
func Hardest(t *board.Table) string {
	hardest, sure := t.Hardest()
	if hardest == nil {
		return "Dimension by dimension"
	}
	name := "“" + t.Board.Benchmark.DimensionName(hardest.Dimension) + "”"
	if sure {
		return name + " is the hardest dimension"
	}
	return name + " looks the hardest dimension, but not clearly so"
}
