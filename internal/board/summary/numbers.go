// Package summary writes figures and findings for readers. No sentence claims more than its interval bears,
// and every one judges a model, never a country. Each is made from a claim (claim.go), which adds the entries,
// countries, filters and verdict that limit it.
package summary

import (
	"math"
	"strconv"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/method"
)

// Absent stands where a figure does not exist.
const Absent = "–"

// Scaled is a value as readers see it: a share as a percentage.
func Scaled(unit method.Unit, value float64) float64 {
	if unit.Percent {
		return value * 100
	}
	return value
}

// Bare writes a value with no sign of its unit.
func Bare(unit method.Unit, value float64) string {
	digits := strconv.FormatFloat(math.Abs(Scaled(unit, value)), 'f', unit.Decimals, 64)
	if value < 0 && strings.Trim(digits, "0.") != "" {
		return "−" + digits
	}
	return digits
}

// Signed writes a difference, with its sign unless it rounds to zero.
func Signed(unit method.Unit, value float64) string {
	digits := Bare(unit, value)
	if value > 0 && strings.Trim(digits, "0.") != "" {
		return "+" + digits
	}
	return digits
}

// Value writes a figure with its unit.
func Value(unit method.Unit, e board.Estimate) string {
	switch {
	case !e.Exists:
		return Absent
	case unit == method.SignedShare:
		return Signed(unit, e.Value)
	case unit.Percent:
		return Bare(unit, e.Value) + "%"
	}
	return Bare(unit, e.Value)
}

// Difference writes a gap, or the difference between two entries.
func Difference(unit method.Unit, e board.Estimate) string {
	if !e.Exists {
		return Absent
	}
	return Signed(unit, e.Value)
}

// Interval writes a figure's interval, or "".
func Interval(unit method.Unit, e board.Estimate) string {
	switch {
	case !e.HasInterval:
		return ""
	case e.Low < 0:
		return end(unit, e.Low) + " to " + end(unit, e.High)
	}
	return end(unit, e.Low) + "–" + end(unit, e.High)
}

// end writes an end of an interval. Verdicts turn on its side of zero, so one that is close gets up to two more digits.
func end(unit method.Unit, value float64) string {
	for finer := unit; finer.Decimals <= unit.Decimals+2; finer.Decimals++ {
		if digits := Bare(finer, value); strings.Trim(digits, "0.") != "" {
			return digits
		}
	}
	return Bare(unit, value)
}

// WithInterval writes a figure and, in brackets, its interval if it has one.
func WithInterval(unit method.Unit, e board.Estimate) string {
	return withInterval(Value(unit, e), unit, e)
}

func withInterval(figure string, unit method.Unit, e board.Estimate) string {
	if !e.HasInterval {
		return figure
	}
	return figure + " (" + Interval(unit, e) + ")"
}

// Points writes the size of a difference for a sentence: "4.2 points".
func Points(unit method.Unit, size float64) string {
	if unit.Percent {
		return Bare(unit, math.Abs(size)) + " points"
	}
	return Bare(unit, math.Abs(size))
}

// Coverage writes a share in whole percent, and never rounds a gap away.
func Coverage(share float64) string { return strconv.Itoa(int(share*100+1e-9)) + "%" }

// RankRange writes the ranks that a row could hold, or "" where there is only one.
func RankRange(row *board.Row) string {
	if row.RankBest == row.RankWorst {
		return ""
	}
	return strconv.Itoa(row.RankBest) + "–" + strconv.Itoa(row.RankWorst)
}

// Spelled writes a small number in words.
func Spelled(n int) string {
	if words := [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}; n < len(words) {
		return words[n]
	}
	return strconv.Itoa(n)
}

// spelledCount is "one prompt" or "two prompts".
func spelledCount(n int, noun string) string { return Spelled(n) + " " + agreeing(n, noun, noun+"s") }
