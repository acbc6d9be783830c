package board

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/lists"
)

// GapTest asks whether a row's gap is larger than other splits of the same countries would give.
func (t *Table) GapTest(row *Row) stats.Permutation {
	values := map[benchmark.Group][]float64{}
	kept := lists.Filter(t.Board.Countries, t.Keeps)
	for _, country := range kept {
		if estimate := row.Countries[country.Code]; estimate.Exists && (t.InMean(country) || row.Entry.IsReported()) {
			values[country.Group] = append(values[country.Group], estimate.Value)
		}
	}
	if row.Entry.IsReported() && len(row.Countries) < len(kept) {
		clear(values)
	}
	return stats.PermutationTest(values[benchmark.North], values[benchmark.South], t.Board.Benchmark.ID)
}

// Members lists the countries of a group that stand behind the table's figures for it.
func (t *Table) Members(group benchmark.Group) []*Country {
	// A paper may give its groups' means and no country's figure; a subset's are derived from the countries'.
	if len(t.Board.Scored) == 0 && !t.IsSubset() {
		// A version with prompts may be a part of the paper's data, and so cannot say whom the paper's means are of.
		if len(t.Board.Benchmark.Prompts) > 0 && len(t.Countries()) == 0 {
			return nil
		}
		return t.Board.Counted(group)
	}
	return lists.Filter(t.Countries(), func(c *Country) bool { return c.Group == group && t.InMean(c) })
}

// Gaps is a table's gaps in full.
type Gaps struct {
	// Tests follows the table's Rows; a reported entry has a test only where the paper gives every country.
	Tests []stats.Permutation
	// ByDimension has, for each of the table's Dimensions, a result per row.
	ByDimension [][]Result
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
			gaps.ByDimension[d] = t.Board.Column(entriesOf(rows), figure, t.Filter, GapInterval)
			return nil
		})
	}
	gaps.Tests = lists.Map(rows, t.GapTest)
	// A panic is raised again here, where the caller can recover from it.
	if err := work.Wait(); err != nil {
		panic(err)
	}
	return gaps
}
