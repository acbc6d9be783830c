package board

import (
	"cmp"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Query is what a reader asks of a board.
type Query struct {
	Figure *method.Figure
	Filter
}

// DefaultQuery is what an address with no filters asks.
func (b *Board) DefaultQuery() Query { return Query{Figure: b.DefaultFigure("")} }

// WithFigure asks for another figure of the same prompts.
func (q Query) WithFigure(figure *method.Figure) Query { return Query{figure, q.Filter} }

// InCountry asks the same of one country.
func (q Query) InCountry(code string) Query { return Query{q.Figure, q.Filter.InCountry(code)} }

// InGroup asks the same of the North or the South.
func (q Query) InGroup(group benchmark.Group) Query { return Query{q.Figure, q.Filter.InGroup(group)} }

// Unit is the unit of the query's figure.
func (q Query) Unit() method.Unit { return q.Figure.Metric.Unit }

// Row is one entry's line in a table.
type Row struct {
	Entry *Entry
	Result
	// Rank is 0 for an entry that has none; Unranked then says why, unless nothing in the table is ranked.
	Rank, RankBest, RankWorst int
	Unranked                  string
	Coverage                  float64
	// Dimensions follows the table's Dimensions, without their countries, and Beside its Beside.
	Dimensions []Result
	Beside     Result
	// Verdict is that of the gap. It is NoVerdict in a table without intervals.
	Verdict Verdict
	// BestServed and LeastServed are the counted countries in which the figure is best and worst, or nil where all tie.
	BestServed, LeastServed *Country
}

// Table is a board under one query.
type Table struct {
	Board *Board
	Query
	// Dimensions is the figures that have a column of their own.
	Dimensions []*method.Figure
	// Beside is the figure without which the query's own would mislead, or nil.
	Beside *method.Figure
	// Ranked is best first. Under an unordered figure it holds the entries that could be ranked, without ranks.
	Ranked, Unranked, Reported []*Row
	// Chosen is the one entry to which the table has been narrowed, or nil.
	Chosen *Entry
}

func (b *Board) newTable(query Query, intervals Intervals) *Table {
	return b.tableOf(query, intervals, b.Column(b.Listed(), query.Figure, query.Filter, intervals))
}

// tableOf makes a table round the column of its own figure, which follows Listed.
func (b *Board) tableOf(query Query, intervals Intervals, column []Result) *Table {
	t := &Table{Board: b, Query: query, Dimensions: b.Breakdown(query.Figure.Metric)}
	entries := b.Listed()
	rows := make([]*Row, len(entries))
	for i, result := range column {
		rows[i] = &Row{Entry: entries[i], Result: result, Coverage: b.Coverage(entries[i]), Dimensions: make([]Result, 0, len(t.Dimensions))}
		t.findExtremes(rows[i])
	}
	if intervals != NoIntervals {
		for i, verdict := range mapInParallel(rows, t.Verdict) {
			rows[i].Verdict = verdict
		}
	}
	for _, figure := range t.Dimensions {
		for i, result := range b.Column(entries, figure, query.Filter, onlyMeans) {
			rows[i].Dimensions = append(rows[i].Dimensions, result)
		}
	}
	t.Beside = b.BesideOf(query.Figure)
	if t.Beside != nil {
		for i, result := range b.Column(entries, t.Beside, query.Filter, NoIntervals) {
			rows[i].Beside = result
		}
	}
	t.sortIntoSections(rows)
	return t
}

// Breakdown is the figures, one per dimension, that show where a metric's overall figure comes from.
func (f *Frame) Breakdown(metric *method.Metric) []*method.Figure {
	if metric.Breakdown != "" {
		metric = f.Metric(metric.Breakdown)
	}
	return lists.Filter(metric.Figures, func(figure *method.Figure) bool { return figure.Dimension != benchmark.All })
}

// BesideOf is the figure that must be shown with another, or nil.
func (f *Frame) BesideOf(figure *method.Figure) *method.Figure {
	return f.Figure(method.Key{Metric: figure.Metric.Beside, Dimension: figure.Dimension})
}

// Coverage is the share of the benchmark's prompts that an entry has.
func (f *Frame) Coverage(entry *Entry) float64 {
	return float64(f.Count(entry, scoring.Covered, Filter{})) / float64(max(len(f.Benchmark.Prompts), 1))
}

// Rows is all of the table's rows, in the order in which they are shown.
func (t *Table) Rows() []*Row { return slices.Concat(t.Ranked, t.Unranked, t.Reported) }

// Scored is the rows of entries that have samples.
func (t *Table) Scored() []*Row { return slices.Concat(t.Ranked, t.Unranked) }

// Row finds an entry's row, or nil.
func (t *Table) Row(entryID string) *Row {
	isIt := func(row *Row) bool { return row.Entry.ID == entryID }
	return cmp.Or(lists.Find(t.Ranked, isIt), lists.Find(t.Unranked, isIt), lists.Find(t.Reported, isIt))
}

// Ordered reports whether the query's figure has a better and a worse.
func (q Query) Ordered() bool { return q.Figure.Better != method.Unordered }

// Judges lists the judges of the ranked entries, where they are not all the same.
func (t *Table) Judges() []string {
	var judges []string
	for _, row := range t.Ranked {
		judge := row.Entry.Judge
		if judge != "" && !slices.ContainsFunc(judges, func(known string) bool { return text.NameKey(known) == text.NameKey(judge) }) {
			judges = append(judges, judge)
		}
	}
	if len(judges) < 2 {
		return nil
	}
	return judges
}

// Countries lists the countries in which any row has the figure.
func (t *Table) Countries() []*Country {
	rows := t.Rows()
	return lists.Filter(t.Board.Shown, func(country *Country) bool {
		return slices.ContainsFunc(rows, func(row *Row) bool { return row.Countries[country.Code].Exists })
	})
}

// HasFigures reports whether any row has the figure, in any scope.
func (t *Table) HasFigures() bool {
	return slices.ContainsFunc(t.Rows(), func(row *Row) bool { return row.HasAny() })
}

// ShowsGroups reports whether North and South need columns. Where the filter keeps one side, its column would repeat the
// main figure, and would give a few countries the name of a whole group.
func (t *Table) ShowsGroups() bool {
	hasGap := func(row *Row) bool { return row.Gap.Exists }
	return t.Group == "" && (!t.IsSubset() || slices.ContainsFunc(t.Rows(), hasGap))
}

// Counted lists the countries behind a row's own figure: those that enter the mean, and in which it has one.
func (t *Table) Counted(row *Row) []*Country { return row.counted(t.Board.Shown, t.Filter) }

func (r Result) counted(among []*Country, filter Filter) []*Country {
	return lists.Filter(among, func(c *Country) bool { return r.Countries[c.Code].Exists && filter.InMean(c) })
}

func (t *Table) findExtremes(row *Row) {
	counted := t.Counted(row)
	if !t.Ordered() || len(counted) < 2 {
		return
	}
	bestFirst := func(a, b *Country) int {
		return CompareMerit(t.Figure.Better, row.Countries[a.Code], row.Countries[b.Code])
	}
	if best, worst := slices.MinFunc(counted, bestFirst), slices.MaxFunc(counted, bestFirst); bestFirst(best, worst) != 0 {
		row.BestServed, row.LeastServed = best, worst
	}
}

// TiedWith counts the other countries behind a row's figure that do as well as one of them.
func (t *Table) TiedWith(row *Row, country *Country) int {
	ties := func(other *Country) bool {
		return CompareMerit(t.Figure.Better, row.Countries[other.Code], row.Countries[country.Code]) == 0
	}
	return len(lists.Filter(t.Counted(row), ties)) - 1
}

// AddIntervals gives some of its rows AllIntervals, for a page that shows only those. Ranks and verdicts stay as they are.
func (t *Table) AddIntervals(rows []*Row) {
	for i, result := range t.Board.Column(entriesOf(rows), t.Figure, t.Filter, AllIntervals) {
		rows[i].Result = result
	}
}

// Only keeps one entry's row. Its rank stays the one that it has among all.
func (t *Table) Only(entryID string) {
	t.Chosen = t.Board.Entry(entryID)
	other := func(row *Row) bool { return row.Entry.ID != entryID }
	t.Ranked = slices.DeleteFunc(t.Ranked, other)
	t.Unranked = slices.DeleteFunc(t.Unranked, other)
	t.Reported = slices.DeleteFunc(t.Reported, other)
}
