package board

import (
	"cmp"
	"slices"

	"cultureboard/internal/method"
)

// Movement is how the entries fare from one board to another, on the second's own headline.
type Movement struct {
	Figure *method.Figure
	// Country is the one whose figures are also given, or nil.
	Country *Country
	Lines   []Moved
}

// Moved is one entry before and after. A row is nil where the entry is not on that board.
type Moved struct {
	Entry         *Entry
	Before, After *Row
}

// Move sets two boards of one benchmark side by side. The country may be "".
func Move(from, to *Board, country string) *Movement {
	m := &Movement{Figure: to.DefaultFigure(""), Country: to.Country(country)}
	before, after := &Table{}, to.Table(Query{Figure: m.Figure}, WideIntervals)
	if figure := from.Figure(m.Figure.Key()); figure != nil {
		before = from.Table(Query{Figure: figure}, WideIntervals)
	}
	for _, row := range slices.Concat(after.Scored(), before.Scored()) {
		if !slices.ContainsFunc(m.Lines, func(line Moved) bool { return line.Entry.ID == row.Entry.ID }) {
			m.Lines = append(m.Lines, Moved{row.Entry, before.Row(row.Entry.ID), after.Row(row.Entry.ID)})
		}
	}
	return m
}

// In is the figure before and after in a scope, and the change.
func (m Moved) In(scope string) (before, after, change Estimate) {
	before, after = cmp.Or(m.Before, &Row{}).In(scope), cmp.Or(m.After, &Row{}).In(scope)
	return before, after, Estimate{Exists: before.Exists && after.Exists, Value: after.Value - before.Value}
}
