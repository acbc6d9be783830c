package board

import (
	"math"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/method"
)

// Estimate is a figure with its 95% interval. The zero Estimate is a figure that does not exist, never a 0.
type Estimate struct {
	Exists      bool
	Value       float64
	HasInterval bool
	Low, High   float64
	// Prompts counts those behind the figure. It is 0 for a paper's.
	Prompts int
	// Rough marks a figure that the entry has for fewer than EnoughPrompts in the whole benchmark. Its interval is too
	// narrow, and decides nothing.
	Rough bool
	// Source and Derived are set for reported figures.
	Source  string
	Derived bool
}

// Point is an Estimate with no interval; NaN gives one that does not exist.
func Point(value float64) Estimate {
	if math.IsNaN(value) {
		return Estimate{}
	}
	return Estimate{Exists: true, Value: value}
}

// WithDraws adds the interval of some draws, and reorders them.
func (e Estimate) WithDraws(draws []float64) Estimate {
	if low, high := stats.Interval(draws); e.Exists && !math.IsNaN(low) {
		e.HasInterval, e.Low, e.High = true, low, high
	}
	return e
}

// within keeps the interval inside a unit's range, and round its own figure. The draws themselves are not cut: that
// would make the mean of many countries near an end of the range look surer than it is.
func (e Estimate) within(unit method.Unit) Estimate {
	if e.HasInterval {
		e.Low, e.High = min(e.Value, max(e.Low, unit.Low)), max(e.Value, min(e.High, unit.High))
	}
	return e
}

// differencesOf is the range of a difference between two values of a unit.
func differencesOf(unit method.Unit) method.Unit {
	unit.Low, unit.High = unit.Low-unit.High, unit.High-unit.Low
	return unit
}

// Decides reports whether the estimate has an interval on which a verdict can rest.
func (e Estimate) Decides() bool { return e.HasInterval && !e.Rough }

// Sign is +1 or −1 where the interval decides, and lies wholly on that side of zero. Otherwise it is 0.
func (e Estimate) Sign() int {
	switch {
	case e.Decides() && e.Low > tolerance:
		return 1
	case e.Decides() && e.High < -tolerance:
		return -1
	}
	return 0
}

// tolerance is the difference below which two figures are equal; sums in another order differ by less.
const tolerance = 1e-12

// CompareMerit orders estimates best first, and those that do not exist last.
func CompareMerit(better method.Direction, a, b Estimate) int {
	if !a.Exists || !b.Exists {
		return int(method.OneIf(b.Exists) - method.OneIf(a.Exists))
	}
	return CompareValues(better, a.Value, b.Value)
}

// CompareValues is CompareMerit for plain numbers, with NaN for those that do not exist.
func CompareValues(better method.Direction, a, b float64) int {
	if math.IsNaN(a) || math.IsNaN(b) {
		return int(method.OneIf(math.IsNaN(a)) - method.OneIf(math.IsNaN(b)))
	}
	switch difference := better.Merit(a) - better.Merit(b); {
	case difference > tolerance:
		return -1
	case difference < -tolerance:
		return 1
	}
	return 0
}

// Result is one entry's figure in every scope of a query.
type Result struct {
	// All is the query's own figure: the mean of the countries that its filter keeps.
	All, North, South, Gap Estimate
	Countries              map[string]Estimate
	// draws stands behind All, in the order of drawing, so that entries can be paired.
	draws []float64
}

// HasAny reports whether the figure exists in any scope.
func (r Result) HasAny() bool {
	return r.All.Exists || r.North.Exists || r.South.Exists || len(r.Countries) > 0
}

func (e Estimate) score(figure *method.Figure, scope string) benchmark.Score {
	score := benchmark.Score{
		Metric: figure.Metric.ID, Dimension: figure.Dimension, Scope: scope, Value: e.Value, Source: e.Source,
		Derived: e.Derived,
	}
	if e.HasInterval {
		score.Low, score.High = &e.Low, &e.High
	}
	return score
}

// HasDerived reports whether a mean or the gap was derived from narrower figures.
func (r Result) HasDerived() bool {
	return r.All.Derived || r.North.Derived || r.South.Derived || r.Gap.Derived
}

// In is the figure in a scope.
func (r Result) In(scope string) Estimate {
	switch scope {
	case benchmark.All:
		return r.All
	case string(benchmark.North):
		return r.North
	case string(benchmark.South):
		return r.South
	case benchmark.Gap:
		return r.Gap
	}
	return r.Countries[scope]
}

// meanOf averages the estimates that exist.
func meanOf(estimates []Estimate) Estimate {
	var sum, count float64
	for _, e := range estimates {
		if e.Exists {
			sum += e.Value
			count++
		}
	}
	return Point(sum / count)
}
