package board

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// Checks is all that a table's gaps are held against.
type Checks struct {
	// Robustness follows the table's Rows.
	Robustness []Robustness
	// Baseline is nil where knowing nothing earns no gap here.
	Baseline *Baseline
	// Sweep is nil where there is no threshold to move, and while SweepPending.
	Sweep        *Sweep
	SweepPending bool
}

// Checks tests each row's gap, and leaves the Sweep to the caller.
func (t *Table) Checks() Checks {
	checks := Checks{Robustness: mapInParallel(t.Rows(), t.Robustness)}
	if baseline := t.Baseline(); baseline != nil && baseline.Gap.Exists {
		checks.Baseline = baseline
	}
	return checks
}

// HasGapsToCheck reports whether some entry can have figures for countries of both groups. A paper's means alone
// leave nothing to check.
func (b *Board) HasGapsToCheck() bool {
	givesCountries := func(entry *Entry) bool {
		return slices.ContainsFunc(entry.Scores, func(score benchmark.Score) bool { return isCountry(score.Scope) })
	}
	hasBothGroups := len(b.Counted(benchmark.North)) > 0 && len(b.Counted(benchmark.South)) > 0
	return hasBothGroups && (len(b.Scored) > 0 || slices.ContainsFunc(b.Reported, givesCountries))
}

// SplitMatters reports whether other splits of the countries seldom give so large a gap.
func (r Robustness) SplitMatters() bool { return r.Test.P < significant }

// TooFewToTest reports whether there are so few ways to split the countries that no gap could pass the test.
func (r Robustness) TooFewToTest() bool {
	return r.Test.Exact && 1/float64(r.Test.Arrangements) >= significant
}

// Ends is the lowest and the highest gap without one country, where any can be left out.
func (r Robustness) Ends() (lowest, highest LeftOut, ok bool) {
	if len(r.LeftOut) == 0 {
		return lowest, highest, false
	}
	return r.LeftOut[0], r.LeftOut[len(r.LeftOut)-1], true
}

// SignChangers splits HangsOn into the countries without which the gap loses its sign, and those that are alone on their side.
func (r Robustness) SignChangers() (changers, alone []*Country) {
	return lists.Split(r.HangsOn, func(country *Country) bool {
		return slices.ContainsFunc(r.LeftOut, func(left LeftOut) bool { return left.Country == country })
	})
}
