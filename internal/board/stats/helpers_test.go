package stats_test

import "math"

var absent = math.NaN()

func sameStatistic(got, want float64) bool {
	return math.Abs(got-want) < 1e-10 || (math.IsNaN(got) && math.IsNaN(want))
}
