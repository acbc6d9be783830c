package board

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/lists"
)

// Verdict says how much a gap shows.
type Verdict string

// The verdicts, from the strongest.
const (
	// Holds is a gap whose interval leaves out zero, that other splits of the countries seldom reach, and that no one country makes.
	Holds Verdict = "holds"
	// TheseCountries is one whose interval leaves out zero, but which says nothing of other countries.
	TheseCountries Verdict = "these_countries"
	// Unclear shows no gap, which is not to show that there is none.
	Unclear Verdict = "unclear"
	// NoVerdict is given where there is no gap, or the whole benchmark has too few prompts to judge one by.
	NoVerdict Verdict = ""
)

// significant is the p below which the split into North and South is taken to matter.
const significant = 0.05

// Robustness is how well one row's gap stands up.
type Robustness struct {
	// Test asks whether the gap is larger than other splits of the same countries would give.
	Test stats.Permutation
	// LeftOut is the gap without each country in turn, the lowest first. A side's only country cannot be left out.
	LeftOut []LeftOut
	// HangsOn lists the countries without which the gap loses its sign, or cannot be worked out.
	HangsOn []*Country
	Verdict Verdict
}

// LeftOut is a gap without one country.
type LeftOut struct {
	Country *Country
	Gap     float64
}

// Robustness tests a row's gap. A paper's is tested only where it was derived from the countries' figures.
func (t *Table) Robustness(row *Row) Robustness {
	north, south := t.Behind(row, benchmark.North), t.Behind(row, benchmark.South)
	lacksFigure := func(c *Country) bool { return !row.Countries[c.Code].Exists }
	if !row.Gap.Exists || slices.ContainsFunc(slices.Concat(north, south), lacksFigure) {
		north, south = nil, nil
	}
	ofNorth, ofSouth := row.valuesIn(north), row.valuesIn(south)
	r := Robustness{Test: stats.PermutationTest(ofNorth, ofSouth, t.Board.Benchmark.ID)}
	for i, country := range slices.Concat(north, south) {
		gap := meanWithout(ofNorth, i) - meanWithout(ofSouth, i-len(north))
		if !math.IsNaN(gap) {
			r.LeftOut = append(r.LeftOut, LeftOut{country, gap})
		}
		if math.IsNaN(gap) || signOf(gap) != signOf(row.Gap.Value) {
			r.HangsOn = append(r.HangsOn, country)
		}
	}
	slices.SortStableFunc(r.LeftOut, func(a, b LeftOut) int { return signOf(a.Gap - b.Gap) })
	switch {
	case !row.Gap.Exists || row.Gap.Rough:
		r.Verdict = NoVerdict
	case row.Gap.Sign() == 0:
		r.Verdict = Unclear
	case r.Test.P < significant && len(r.HangsOn) == 0:
		r.Verdict = Holds
	default:
		r.Verdict = TheseCountries
	}
	return r
}

// Verdict is Robustness's verdict alone. It spares the test where the interval settles it.
func (t *Table) Verdict(row *Row) Verdict {
	if row.Gap.Exists && !row.Gap.Rough && row.Gap.Sign() == 0 {
		return Unclear
	}
	return t.Robustness(row).Verdict
}

func (r Result) valuesIn(countries []*Country) []float64 {
	return lists.Map(countries, func(c *Country) float64 { return r.Countries[c.Code].Value })
}

// meanWithout leaves out the value at an index, if there is one.
func meanWithout(values []float64, at int) float64 {
	if at >= 0 && at < len(values) {
		values = slices.Concat(values[:at], values[at+1:])
	}
	return stat.Mean(values, nil)
}

func signOf(value float64) int {
	switch {
	case value > tolerance:
		return 1
	case value < -tolerance:
		return -1
	}
	return 0
}
