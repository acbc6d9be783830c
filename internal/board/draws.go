package board

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/board/stats"
	"cultureboard/internal/lists"
)

// EnoughPrompts is how many prompts it takes to tell their spread from themselves.
const EnoughPrompts = 10

// spread says where a country's draws come from.
type spread int

const (
	// ownSpread resamples the country's prompts.
	ownSpread spread = iota
	// borrowedSpread moves the country's figure as far as that of as many prompts of the whole benchmark strays.
	borrowedSpread
	// noSpread leaves a single prompt as it is, where there is too little to borrow from.
	noSpread
	// unknownSpread is that of a few prompts where the figure is no plain ratio, so that other countries' prompts say nothing of it.
	unknownSpread
)

func (c *entryColumn) spread() spread {
	switch prompts := c.here.Prompts; {
	case prompts >= EnoughPrompts:
		return ownSpread
	case !c.figure.IsRatio():
		return unknownSpread
	case !c.rough:
		return borrowedSpread
	case prompts == 1:
		return noSpread
	}
	return ownSpread
}

// draw works out the country's figure in every draw, for each column in which it has a spread.
func (p countryPart) draw(columns []*entryColumn) {
	with := func(wanted spread) []*entryColumn {
		return lists.Filter(columns, func(c *entryColumn) bool { return c.spread() == wanted })
	}
	if own := with(ownSpread); len(own) > 0 {
		drawSums(p.resample(), p.prompts, own)
		for _, c := range own {
			c.sumsToFigures(p.Country)
		}
	}
	for _, c := range with(borrowedSpread) {
		c.borrow(p.picks())
	}
}

// spareLists holds lists with room for every draw, of which a long board's column would leave megabytes to the collector.
var spareLists = sync.Pool{New: func() any { return new([Draws]float64) }}

// newDraws gives zeros.
func newDraws() []float64 {
	list, _ := spareLists.Get().(*[Draws]float64)
	clear(list[:])
	return list[:]
}

func releaseDraws(draws ...[]float64) {
	for _, list := range draws {
		if list != nil {
			spareLists.Put((*[Draws]float64)(list))
		}
	}
}

func (c *entryColumn) release() {
	releaseDraws(c.drawn...)
	releaseDraws(c.north.shifts, c.south.shifts)
}

func fill(values []float64, with float64) {
	values[0] = with
	for filled := 1; filled < len(values); filled *= 2 {
		copy(values[filled:], values[:filled])
	}
}

// makeRoom gives each slot a list for its draws.
func (c *entryColumn) makeRoom() {
	for len(c.drawn) < len(c.slots) {
		c.drawn = append(c.drawn, newDraws())
	}
}

// drawSums adds up each entry's slots in every draw of a country's prompts.
func drawSums(resample *stats.Resample, prompts []int, columns []*entryColumn) {
	type term struct{ values, drawn []float64 }
	var terms []term
	for _, c := range columns {
		c.makeRoom()
		for s, values := range c.slots {
			// A slot that is the same for every prompt, as counts mostly are, is the same in every draw.
			if first := values[prompts[0]]; !slices.ContainsFunc(prompts, func(p int) bool { return values[p] != first }) {
				fill(c.drawn[s], first*float64(resample.Taken))
			} else if !resample.SumWhole(values, prompts, c.drawn[s]) {
				clear(c.drawn[s])
				terms = append(terms, term{values, c.drawn[s]})
			}
		}
	}
	if len(terms) == 0 {
		return
	}
	weights := newDraws()
	defer releaseDraws(weights)
	for i, prompt := range prompts {
		for draw, count := range resample.Counts(i) {
			weights[draw] = float64(count)
		}
		for _, t := range terms {
			if value := t.values[prompt]; value != 0 {
				floats.AddScaled(t.drawn, value, weights)
			}
		}
	}
}

// sumsToFigures puts the figure of each draw's sums in place of its first sum.
func (c *entryColumn) sumsToFigures(country *Country) {
	values := c.drawn[0]
	if c.figure.IsRatio() {
		// Most figures are a plain ratio, for which the processor can do many draws at once. Where the count is 0, so is the sum.
		floats.DivTo(values, c.drawn[1], values)
		return
	}
	figures := newDraws()
	defer releaseDraws(figures)
	c.figure.Values(country.Code, c.drawn, figures)
	// A mix drawn from fewer prompts is lumpier than the whole, so its figures lean to one side of the whole's.
	copy(values, figures)
	floats.AddConst(c.here.Value-meanOfNumbers(figures), values)
}

// meanOfNumbers passes over NaN.
func meanOfNumbers(values []float64) float64 {
	var sum, count float64
	for _, value := range values {
		if !math.IsNaN(value) {
			sum += value
			count++
		}
	}
	return sum / count
}

// borrow makes the draws of a country's figure from picks among all of the benchmark's prompts.
func (c *entryColumn) borrow(picks *stats.Picks) {
	own := c.here
	c.sumPicks(picks, own.Prompts)
	drawnCounts, drawnSums := c.drawn[0], c.drawn[1]
	// The stray goes either way: where most prompts fail, picks stray far only upwards, yet the truth behind a lucky
	// country lies below it. Its size varies too, or a few yeses and noes would stray by whole steps only.
	values := floats.DivTo(drawnCounts, drawnSums, drawnCounts)
	floats.AddConst(-c.pooled, values)
	floats.Mul(values, picks.Factors)
	floats.AddScaled(values, unexplained(own.Value-c.pooled, own.Prompts, values), picks.Leans)
	floats.AddConst(own.Value, values)
}

// sumPicks adds up a ratio's two slots over so many picks in every draw.
func (c *entryColumn) sumPicks(picks *stats.Picks, count int) {
	c.makeRoom()
	counts, sums, drawnCounts, drawnSums := c.slots[0], c.slots[1], c.drawn[0], c.drawn[1]
	clear(drawnSums)
	if c.even {
		fill(drawnCounts, float64(count)*counts[0])
		for pick := range count {
			addPicked(drawnSums, sums, picks.First(pick))
		}
		return
	}
	clear(drawnCounts)
	var picked [Draws]int32
	for pick := range count {
		picks.Among(counts, pick, picked[:])
		addPicked(drawnCounts, counts, picked[:])
		addPicked(drawnSums, sums, picked[:])
	}
}

func addPicked(drawn, values []float64, picked []int32) {
	for draw, prompt := range picked[:len(drawn)] {
		drawn[draw] += values[prompt]
	}
}

// unexplained is how much further than its strays a country's interval must reach. A few prompts that lie far from all
// others may be a fluke, and picks among the others would never show that: one silent answer in a benchmark that has
// hardly any would look certain.
func unexplained(distance float64, prompts int, strays []float64) float64 {
	// So large a share of the country's prompts could be like the rest, and be missed one time in forty.
	missed := 1 - math.Pow(0.025, 1/float64(prompts))
	// Within three standard deviations, the strays explain the distance.
	needed, reached := missed*distance, 3*math.Sqrt(floats.Dot(strays, strays)/Draws)
	return math.Sqrt(max(0, needed*needed-reached*reached))
}
