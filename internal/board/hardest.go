package board

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// Hardest is the dimension in which the ranked entries together do least well, or nil where the dimensions cannot be
// compared. It is sure where each other dimension is ahead of it in 97.5% of the draws.
func (t *Table) Hardest() (hardest *method.Figure, sure bool) {
	if !t.Board.LikeDimensions || len(t.Ranked) == 0 {
		return nil, false
	}
	type measured struct {
		figure *method.Figure
		Result
	}
	var dimensions []measured
	for _, figure := range t.Dimensions {
		pooled := t.Board.pool(t.Ranked, figure)
		if result := t.Board.Column([]*Entry{pooled}, figure, t.Filter, WideIntervals)[0]; result.All.Exists {
			dimensions = append(dimensions, measured{figure, result})
		}
	}
	if len(dimensions) < 2 {
		return nil, false
	}
	better := dimensions[0].figure.Better
	slices.SortStableFunc(dimensions, func(a, b measured) int { return CompareMerit(better, b.All, a.All) })
	worst := dimensions[0]
	if CompareMerit(better, worst.All, dimensions[1].All) == 0 {
		return nil, false
	}
	return worst.figure, !slices.ContainsFunc(dimensions[1:], func(other measured) bool {
		return !surelyAhead(other.merits(better), worst.merits(better))
	})
}

// pool adds up the rows' tallies for one figure, as if they were one entry.
func (f *Frame) pool(rows []*Row, figure *method.Figure) *Entry {
	pooled := &Entry{Tallies: scoring.Tallies{}}
	for _, slot := range figure.Slots {
		name, sums := f.Layout.Names()[slot], make([]float64, len(f.Benchmark.Prompts))
		for _, row := range rows {
			if values := row.Entry.Tallies[name]; values != nil {
				floats.Add(sums, values)
			}
		}
		pooled.Tallies[name] = sums
	}
	return pooled
}
