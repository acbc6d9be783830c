package board

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// Behind lists the countries that stand behind one row's mean for a group. It is nil where that is not known.
func (t *Table) Behind(row *Row, group benchmark.Group) []*Country {
	b, mean := t.Board, row.In(string(group))
	inGroup := lists.Filter(b.Shown, func(c *Country) bool { return c.Group == group && t.Keeps(c) })
	switch {
	case !mean.Exists:
		return nil
	case !row.Entry.IsReported():
		return lists.Filter(t.Counted(row), func(c *Country) bool { return c.Group == group })
	case !mean.Derived && len(b.Benchmark.Prompts) > 0:
		// A version with prompts may be a part of the paper's data, and so cannot say whom the paper's means are of.
		return nil
	}
	return lists.Filter(inGroup, func(c *Country) bool {
		_, listed := b.Benchmark.Countries[c.Code]
		return listed || t.Country != ""
	})
}

// Members lists the countries of a group that stand behind any row's mean for it.
func (t *Table) Members(group benchmark.Group) []*Country {
	behind := map[*Country]bool{}
	for _, row := range t.Rows() {
		for _, country := range t.Behind(row, group) {
			behind[country] = true
		}
	}
	return lists.Filter(t.Board.Shown, func(c *Country) bool { return behind[c] })
}

// Gaps is a table's gaps in full.
type Gaps struct {
	// Robustness follows the table's Rows.
	Robustness []Robustness
	// ByDimension has, for each of the table's Dimensions, a result per row, without its countries.
	ByDimension [][]Result
	// Baseline is nil where there is none.
	Baseline *Baseline
}

// Gaps tests each row's gap, and works out the gap in each dimension.
func (t *Table) Gaps() Gaps {
	rows := t.Rows()
	gaps := Gaps{ByDimension: make([][]Result, len(t.Dimensions))}
	inBatches(len(t.Dimensions), 1, func(from, to int) {
		for d := from; d < to; d++ {
			gaps.ByDimension[d] = t.Board.meansIn(entriesOf(rows), t.WithFigure(t.Dimensions[d]), GapInterval)
		}
	})
	gaps.Robustness, gaps.Baseline = mapInParallel(rows, t.Robustness), t.Baseline()
	return gaps
}
