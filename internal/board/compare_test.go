package board_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
	"cultureboard/internal/method"
)

func TestAComparisonIsTheDifferenceInEachDraw(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		frame, a, b, filter := drawAnalysed(rt, t)
		c := frame.Compare(boardtest.Entry(t, frame, "A", a), boardtest.Entry(t, frame, "B", b), board.Query{Figure: frame.Figure(method.Overall("score")), Filter: filter})
		differences := combined(a, b, func(a, b float64) float64 { return a - b })
		for _, d := range slices.Concat([]board.Difference{c.Overall}, c.Groups, c.Countries, c.Dimensions) {
			want := naiveSeries(frame.Benchmark, a, d.Filter)["all"].minus(naiveSeries(frame.Benchmark, b, d.Filter)["all"]).estimate(-1)
			if !near(d.Difference, want) || !near(d.A, naiveScopes(frame.Benchmark, a, d.Filter)["all"]) || d.Category != filter.Category {
				rt.Fatalf("%+v, want a difference of %+v", d, want)
			}
		}
		var got, want []float64
		for _, line := range c.Prompts {
			got = append(got, math.Abs(line.Value(0).Value-line.Value(1).Value))
		}
		for _, at := range frame.Prompts(filter) {
			prompt := frame.Benchmark.Prompts[at]
			if n, _ := strconv.Atoi(prompt.ID[3:]); differences[prompt.Country][n] != 0 {
				want = append(want, math.Abs(differences[prompt.Country][n]))
			}
		}
		slices.Sort(want)
		if slices.Reverse(want); !slices.Equal(got, want) || c.Unshared != 0 {
			rt.Fatalf("the prompts are %v apart, want %v; %d are unshared", got, want, c.Unshared)
		}
	})
}
