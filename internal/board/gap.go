package board

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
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
	// This is the most resampling that any page does, so it is spread over the processors.
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for d, figure := range t.Dimensions {
		work.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v\n%s", cause, debug.Stack())
				}
			}()
			gaps.ByDimension[d] = t.Board.gapsIn(entriesOf(rows), figure, t.Filter)
			return nil
		})
	}
	gaps.Robustness, gaps.Baseline = lists.Map(rows, t.Robustness), t.Baseline()
	// A panic is raised again here, where the caller can recover from it.
	if err := work.Wait(); err != nil {
		panic(err)
	}
	return gaps
}

type gapKey struct {
	entry  *Entry
	figure *method.Figure
	filter Filter
}

// cachedGaps come to about a megabyte.
const cachedGaps = 2048

// gapsIn is a column of gaps. It keeps them, since each dimension's page shows those of all the others too.
func (b *Board) gapsIn(entries []*Entry, figure *method.Figure, filter Filter) []Result {
	results := make([]Result, len(entries))
	var lacking []int
	for i, entry := range entries {
		var found bool
		if results[i], found = b.gaps.Get(gapKey{entry, figure, filter}); !found {
			lacking = append(lacking, i)
		}
	}
	for n, result := range b.Column(lists.Map(lacking, func(i int) *Entry { return entries[i] }), figure, filter, GapInterval) {
		at := lacking[n]
		results[at] = Result{North: result.North, South: result.South, Gap: result.Gap}
		b.gaps.Add(gapKey{entries[at], figure, filter}, results[at])
	}
	return results
}
