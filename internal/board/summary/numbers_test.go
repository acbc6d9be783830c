package summary_test

import (
	"math"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/board/stats"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method"
)

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{summary.Value(method.Share, board.Estimate{}), summary.Absent},
		{summary.Value(method.Share, board.Point(0)), "0.0%"},
		{summary.Difference(method.Share, board.Point(-0.0001)), "0.0"},
		{summary.Difference(method.Share, board.Point(0.042)), "+4.2"},
		{summary.WithInterval(method.Coefficient, board.Estimate{Exists: true, Value: 0.1, HasInterval: true, Low: -0.2, High: 0.4}), "0.10 (−0.20 to 0.40)"},
		{summary.Coverage(0.999) + " " + summary.Coverage(0.29), "99% 29%"},
		{summary.Test(stats.Permutation{P: 0.0004}), "p < 0.001"},
		{summary.Test(stats.Permutation{P: math.NaN()}), summary.Absent},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAnIntervalThatLeavesOutZeroDoesNotSeemToTouchIt(t *testing.T) {
	for low, want := range map[float64]string{0.0003: "0.03–15.7", -0.00002: "−0.002 to 15.7", 0: "0.0–15.7"} {
		if got := summary.Interval(method.Share, board.Estimate{Exists: true, HasInterval: true, Low: low, High: 0.157}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
