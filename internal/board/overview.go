package board

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// Overview is the figures that are read together, for each entry and for each part of the benchmark.
type Overview struct {
	Figures []*method.Figure
	// Entries has a line per row of the table.
	Entries []OverviewLine
	// Averaged is the entries behind the other lines.
	Averaged                      []*Entry
	Overall                       OverviewLine
	Groups, Categories, Countries []OverviewLine
}

// OverviewLine is the figures of one entry, or of the averaged entries under one filter.
type OverviewLine struct {
	Row    *Row
	Filter Filter
	// Values follows the overview's Figures.
	Values []Estimate
}

func (l OverviewLine) isEmpty() bool {
	return !slices.ContainsFunc(l.Values, func(e Estimate) bool { return e.Exists })
}

func entriesOf(rows []*Row) []*Entry {
	return lists.Map(rows, func(row *Row) *Entry { return row.Entry })
}

// Averaged is the entries that stand for the table as a whole: the ranked ones, or else any.
func (t *Table) Averaged() []*Entry {
	if len(t.Ranked) > 0 {
		return entriesOf(t.Ranked)
	}
	if len(t.Unranked) > 0 {
		return entriesOf(t.Unranked)
	}
	return entriesOf(t.Reported)
}

// meanOver averages the results that have a figure in a scope.
func meanOver(results []Result, scope string) Estimate {
	return meanOf(lists.Map(results, func(r Result) Estimate { return r.In(scope) }))
}

// Overview sets the method's figures side by side, under the table's filter.
func (t *Table) Overview() Overview {
	b, rows := t.Board, t.Rows()
	o := Overview{Averaged: t.Averaged(), Overall: OverviewLine{Filter: t.Filter}}
	o.Entries = lists.Map(rows, func(row *Row) OverviewLine { return OverviewLine{Row: row, Filter: t.Filter} })
	for _, group := range []benchmark.Group{benchmark.North, benchmark.South} {
		o.Groups = append(o.Groups, OverviewLine{Filter: t.Filter.InGroup(group)})
	}
	o.Countries = lists.Map(b.Shown, func(c *Country) OverviewLine { return OverviewLine{Filter: t.Filter.InCountry(c.Code)} })
	if t.Category == "" {
		o.Categories = lists.Map(b.Categories, func(name string) OverviewLine { return OverviewLine{Filter: t.InCategory(name)} })
	}
	for _, key := range b.Together {
		if figure := b.Figure(key); b.HasFigures(figure) {
			o.add(b, rows, figure, t.Filter)
		}
	}
	for _, lines := range []*[]OverviewLine{&o.Groups, &o.Countries, &o.Categories} {
		*lines = slices.DeleteFunc(*lines, OverviewLine.isEmpty)
	}
	if t.IsSubset() && len(o.Groups) == 1 {
		o.Groups = nil // it would only repeat the overall line
	}
	return o
}

func (o *Overview) add(b *Board, rows []*Row, figure *method.Figure, filter Filter) {
	o.Figures = append(o.Figures, figure)
	var averaged []Result
	for i, result := range b.Column(entriesOf(rows), figure, filter, NoIntervals) {
		o.Entries[i].Values = append(o.Entries[i].Values, result.All)
		if slices.Contains(o.Averaged, rows[i].Entry) {
			averaged = append(averaged, result)
		}
	}
	o.Overall.Values = append(o.Overall.Values, meanOver(averaged, benchmark.All))
	for i, line := range o.Groups {
		o.Groups[i].Values = append(line.Values, meanOver(averaged, string(line.Filter.Group)))
	}
	for i, line := range o.Countries {
		o.Countries[i].Values = append(line.Values, meanOver(averaged, line.Filter.Country))
	}
	for i, line := range o.Categories {
		o.Categories[i].Values = append(line.Values, meanOver(b.Column(o.Averaged, figure, line.Filter, onlyMeans), benchmark.All))
	}
}
