package stats_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/board/stats"
)

func expanded(values []float64, weights []int) []float64 {
	if weights == nil {
		return values
	}
	var all []float64
	for i, value := range values {
		all = append(all, slices.Repeat([]float64{value}, weights[i])...)
	}
	return all
}

type correlationCase struct {
	x, y                       []float64
	weights                    []int
	pearson, spearman, kendall float64
}

func (c correlationCase) check(t *testing.T) {
	t.Helper()
	for _, sides := range [][2][]float64{{c.x, c.y}, {c.y, c.x}} {
		pairs := stats.NewPairs(sides[0], sides[1])
		got := []float64{stats.Pearson(expanded(sides[0], c.weights), expanded(sides[1], c.weights)), pairs.Spearman(c.weights), pairs.Kendall(c.weights)}
		if want := []float64{c.pearson, c.spearman, c.kendall}; !slices.EqualFunc(got, want, sameStatistic) {
			t.Errorf("Pearson, Spearman and Kendall are %v, want %v", got, want)
		}
	}
}

// The values are SciPy 1.18.1's pearsonr, spearmanr and kendalltau(variant="b"), after numpy.repeat by the weights
// and without the incomplete points.
func TestCorrelationsEqualSciPy(t *testing.T) {
	shares, stars := []float64{.5, .25, .5, 1, 0, .75, .25, .5, 1, .75, 0, .5}, []float64{3, 2, 4, 5, 1, 3, 3, 3, 4, 5, 2, 1}
	for name, c := range map[string]correlationCase{
		"no ties": {[]float64{3.1, 0.4, 2.2, 5.9, 4.7, 1.3, 8.5}, []float64{2.0, 1.1, 3.6, 4.2, 7.3, 0.2, 5.8}, nil,
			0.7600129809662801, 0.8214285714285715, 0.6190476190476191},
		"ties": {shares, stars, nil, 0.7499999999999999, 0.7647058823529412, 0.6607142857142857},
		"inverse": {[]float64{1, 1, 2, 2, 3, 3, 3, 1}, []float64{.9, .7, .8, .3, .1, .3, .4, .6}, nil,
			-0.77155189783671, -0.7287828881031495, -0.5879447357921312},
		"missing": {[]float64{.5, absent, .5, 1, 0, .75, .25, .5, absent, .75}, []float64{3, 2, 4, 5, absent, 3, 3, 1, absent, 5}, nil,
			0.5762049940099021, 0.6176470588235293, 0.5294117647058824},
		"weighted": {shares, stars, []int{2, 0, 1, 3, 0, 1, 4, 0, 1, 1, 2, 5}, 0.5865454921088189, 0.5425935301318907, 0.4414937950591282},
	} {
		t.Run(name, c.check)
	}
}

func manyPoints() (x, y []float64) {
	for i := range 190_000 {
		x, y = append(x, float64(i*7919%10007)), append(y, float64((i*7919%10007+i*31%6007)/3300))
	}
	return x, y
}

// The values are SciPy 1.18.1's, as above.
func TestRankCorrelationsEqualSciPyOnManyPoints(t *testing.T) {
	pairs := stats.NewPairs(manyPoints())
	if rho, tau := pairs.Spearman(nil), pairs.Kendall(nil); !sameStatistic(rho, 0.8333302047645653) || !sameStatistic(tau, 0.6879326406416125) {
		t.Errorf("Spearman is %v and Kendall %v", rho, tau)
	}
}

func TestCorrelationsThatDoNotExist(t *testing.T) {
	rising := []float64{1, 2, 3}
	for name, c := range map[string]correlationCase{
		"no points":           {},
		"two points":          {x: rising[:2], y: rising[:2]},
		"two complete points": {x: rising, y: []float64{1, math.Inf(1), 3}},
		"a flat side":         {x: rising, y: []float64{.1, .1, .1}},
		"flat but for noise":  {x: rising, y: []float64{.3, .3, 0.30000000000000004}},
		"zero but for noise":  {x: rising, y: []float64{0, 0, 5e-17}},
		"none taken":          {x: rising, y: rising, weights: []int{0, 0, 0}},
		"one taken often":     {x: rising, y: rising, weights: []int{0, 5, 0}},
	} {
		c.pearson, c.spearman, c.kendall = absent, absent, absent
		t.Run(name, c.check)
	}
}

func TestRoundingNoiseIsATieAndASmallDifferenceIsNot(t *testing.T) {
	y := []float64{2, 1, 4, 3, 5}
	for _, c := range []struct{ x, ranked []float64 }{
		{[]float64{0, 5e-17, .3, 0.30000000000000004, 1}, []float64{1, 1, 2, 2, 3}},
		{[]float64{0, 1e-9, .3, .300000001, 1}, []float64{1, 2, 3, 4, 5}},
	} {
		got, want := stats.NewPairs(c.x, y), stats.NewPairs(c.ranked, y)
		if got.Spearman(nil) != want.Spearman(nil) || got.Kendall(nil) != want.Kendall(nil) {
			t.Errorf("%v is not ranked as %v", c.x, c.ranked)
		}
	}
}

// overAllPairs is Daniels' general coefficient: by the score of a pair, it is Pearson's r or Kendall's τ-b.
func overAllPairs(x, y []float64, score func(a, b float64) float64) float64 {
	if len(x) < 3 {
		return absent
	}
	var xy, xx, yy float64
	for i := range x {
		for j := range i {
			a, b := score(x[i], x[j]), score(y[i], y[j])
			xy, xx, yy = xy+a*b, xx+a*a, yy+b*b
		}
	}
	return xy / math.Sqrt(xx*yy)
}

func countedRanks(values []float64) []float64 {
	ranks := make([]float64, len(values))
	for i, value := range values {
		for _, other := range values {
			ranks[i] += float64(1+cmp.Compare(value, other)) / 2
		}
	}
	return ranks
}

func TestWeightedCorrelationsEqualNaiveOnesOnTheExpandedData(t *testing.T) {
	difference := func(a, b float64) float64 { return a - b }
	sign := func(a, b float64) float64 { return float64(cmp.Compare(a, b)) }
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 40).Draw(t, "n")
		side := func(name string) []float64 {
			steps := rapid.IntRange(-1, rapid.IntRange(0, 50).Draw(t, "levels"))
			return rapid.SliceOfN(rapid.Map(steps, func(step int) float64 { return float64(step) / 7 }), n, n).Draw(t, name)
		}
		x, y := side("x"), side("y")
		// An incomplete point in front must not shift the others' weights.
		pairs := stats.NewPairs(append([]float64{absent}, x...), append([]float64{1}, y...))
		for range 3 {
			weights := rapid.SliceOfN(rapid.IntRange(0, 4), n+1, n+1).Draw(t, "weights")
			x, y := expanded(x, weights[1:]), expanded(y, weights[1:])
			got := []float64{stats.Pearson(x, y), pairs.Spearman(weights), pairs.Kendall(weights)}
			want := []float64{overAllPairs(x, y, difference), overAllPairs(countedRanks(x), countedRanks(y), difference), overAllPairs(x, y, sign)}
			if !slices.EqualFunc(got, want, sameStatistic) {
				t.Fatalf("Pearson, Spearman and Kendall are %v, want %v", got, want)
			}
		}
	})
}

func BenchmarkPairs(b *testing.B) {
	x, y := manyPoints()
	pairs, weights := stats.NewPairs(x, y), make([]int, len(x))
	for i := range weights {
		weights[i] = i / 33 % 3
	}
	for name, work := range map[string]func(){
		"New":      func() { stats.NewPairs(x, y) },
		"Spearman": func() { pairs.Spearman(weights) },
		"Kendall":  func() { pairs.Kendall(weights) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
}
