package components

import (
	"math"
	"strconv"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// axis is a scale with round ends that some estimates share.
type axis struct {
	unit            method.Unit
	low, high, step float64
}

// axisOver spans the estimates and their intervals in about so many round steps.
func axisOver(unit method.Unit, steps float64, estimates []board.Estimate) axis {
	low, high := math.Inf(1), math.Inf(-1)
	for _, e := range estimates {
		if e.Exists {
			low, high = min(low, e.Value), max(high, e.Value)
		}
		if e.HasInterval {
			low, high = min(low, e.Low), max(high, e.High)
		}
	}
	if low > high {
		low, high = 0, 1
	}
	// A narrower axis would make a difference in the last digit look large.
	narrowest := 40 * math.Pow(10, -float64(unit.Decimals)) / summary.Scaled(unit, 1)
	rough := max(high-low, narrowest) / steps
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5, 10} {
		if step*multiple >= rough*0.999 {
			step *= multiple
			break
		}
	}
	a := axis{unit: unit, step: step, low: math.Floor(low/step+1e-9) * step, high: math.Ceil(high/step-1e-9) * step}
	if a.high-a.low < step/2 {
		if a.high+step > unit.High {
			a.low -= step
		} else {
			a.high += step
		}
	}
	return a
}

// fewSteps suits an axis whose steps are drawn or labelled.
const fewSteps = 5.5

// axisOf spans one estimate of each item.
func axisOf[T any](unit method.Unit, items []T, estimate func(T) board.Estimate, also ...board.Estimate) axis {
	return axisOver(unit, fewSteps, append(lists.Map(items, estimate), also...))
}

// zero makes an axis reach zero.
var zero = board.Point(0)

// at is a value's position on the axis, as an SVG length.
func (a axis) at(value float64) string {
	return strconv.FormatFloat(100*(value-a.low)/(a.high-a.low), 'f', 1, 64) + "%"
}

func (a axis) holdsZero() bool { return a.low <= 0 && a.high >= 0 }

func (a axis) label(value float64) string {
	digits := summary.Bare(a.unit, value)
	if strings.Contains(digits, ".") {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return digits
}

// shades is how many steps the colour scales have; the style sheet defines each.
const shades = 7

// shading maps figures to the steps of a colour scale: the deepest is the best, or the furthest from zero.
type shading struct {
	axis
	better method.Direction
}

func shadingOver(figure *method.Figure, estimates []board.Estimate) shading {
	points := make([]board.Estimate, 0, 2*len(estimates))
	for _, e := range estimates {
		points = append(points, board.Estimate{Exists: e.Exists, Value: e.Value})
		if figure.Better == method.NearZero {
			points = append(points, board.Estimate{Exists: e.Exists, Value: -e.Value})
		}
	}
	unit := figure.Metric.Unit
	a := axisOver(unit, 2*shades, points)
	// Stretching the whole scale over a few points would make noise look like a pattern.
	const narrowest = 0.2
	if lacking := narrowest - (a.high - a.low); lacking > 0 && unit != method.SmallNumber {
		low := min(max(a.low-lacking/2, unit.Low), unit.High-narrowest)
		a = axisOver(unit, 2*shades, []board.Estimate{board.Point(low), board.Point(low + narrowest)})
	}
	return shading{a, figure.Better}
}

func (s shading) step(value float64) int {
	return min(max(int(shades*(value-s.low)/(s.high-s.low)), 0), shades-1)
}

// name is the class, and the CSS variable, of a step. Steps count from the low end.
func (s shading) name(step int) string {
	switch s.better {
	case method.NearZero:
		return "side" + strconv.Itoa(step)
	case method.Lower:
		step = shades - 1 - step
	}
	return "shade" + strconv.Itoa(step)
}

func (s shading) class(e board.Estimate) string {
	if !e.Exists {
		return "absent"
	}
	return s.name(s.step(e.Value))
}
