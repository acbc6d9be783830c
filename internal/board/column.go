package board

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

// Intervals says how much of a column is resampled. Pages ask only for what they show, since that is most of their time.
type Intervals int

// The choices, from the cheapest.
const (
	NoIntervals Intervals = iota
	GapInterval
	WideIntervals
	AllIntervals
)

// Column works out one figure for each of some entries, under a filter.
func (f *Frame) Column(entries []*Entry, figure *method.Figure, filter Filter, intervals Intervals) []Result {
	columns := lists.Map(entries, func(entry *Entry) *entryColumn { return f.newEntryColumn(entry, figure) })
	for _, country := range f.Countries {
		prompts, inMean := filter.Prompts(country), filter.InMean(country)
		var varying []*entryColumn
		for _, c := range columns {
			if c.addCountry(country, prompts, inMean, intervals) {
				varying = append(varying, c)
			}
		}
		if len(varying) > 0 {
			f.drawSums(country, prompts, varying)
		}
		for _, c := range varying {
			c.addDraws(country, inMean, intervals)
		}
	}
	results := make([]Result, len(entries))
	for i, entry := range entries {
		results[i] = columns[i].finish(filter, intervals)
		if entry.IsReported() {
			results[i] = f.reportedResult(entry, figure, filter)
		}
	}
	return results
}

// entryColumn carries one entry through a column, a country at a time.
type entryColumn struct {
	figure *method.Figure
	// slots holds the figure's slots for every prompt, and is nil where the entry has none.
	slots [][]float64
	sums  []float64
	// drawn holds each slot's sum in every draw, for the country at hand.
	drawn        [][]float64
	countries    map[string]Estimate
	north, south mean
}

// mean gathers a group's countries.
type mean struct {
	count int
	sum   float64
	// shifts is how far each draw moves the sum. It is nil while no country varies.
	shifts []float64
}

func (f *Frame) newEntryColumn(entry *Entry, figure *method.Figure) *entryColumn {
	c := &entryColumn{figure: figure, sums: make([]float64, len(figure.Slots)), countries: map[string]Estimate{}}
	for _, slot := range figure.Slots {
		values := entry.Tallies[f.Layout.Names()[slot]]
		if values == nil {
			c.slots = nil
			break
		}
		c.slots = append(c.slots, values)
	}
	return c
}

func (c *entryColumn) meanOf(country *Country) *mean {
	if country.Group == benchmark.North {
		return &c.north
	}
	return &c.south
}

// addCountry takes in the country's figure, and reports whether it needs draws: with one prompt it stays as it is.
func (c *entryColumn) addCountry(country *Country, prompts []int, inMean bool, intervals Intervals) bool {
	if c.slots == nil || len(prompts) == 0 {
		return false
	}
	for s, values := range c.slots {
		c.sums[s] = 0
		for _, prompt := range prompts {
			c.sums[s] += values[prompt]
		}
	}
	estimate := Point(c.figure.Value(country.Code, c.sums))
	if !estimate.Exists {
		return false
	}
	c.countries[country.Code] = estimate
	if inMean {
		group := c.meanOf(country)
		group.count++
		group.sum += estimate.Value
	}
	if intervals == NoIntervals || intervals != AllIntervals && !inMean {
		return false
	}
	hasValue := func(prompt int) bool { return c.slots[0][prompt] > 0 }
	first := slices.IndexFunc(prompts, hasValue)
	return slices.ContainsFunc(prompts[first+1:], hasValue) // whether there is a second
}

// drawSums adds up each entry's slots in every draw of a country's prompts.
func (f *Frame) drawSums(country *Country, prompts []int, columns []*entryColumn) {
	type term struct{ values, drawn []float64 }
	var terms []term
	resample := f.resample(country, len(prompts))
	for _, c := range columns {
		for s, values := range c.slots {
			if len(c.drawn) == s {
				c.drawn = append(c.drawn, make([]float64, Draws))
			}
			clear(c.drawn[s])
			// A slot that is the same for every prompt, as counts mostly are, is the same in every draw.
			if first := values[prompts[0]]; slices.ContainsFunc(prompts, func(p int) bool { return values[p] != first }) {
				terms = append(terms, term{values, c.drawn[s]})
			} else {
				floats.AddConst(first*float64(resample.Taken), c.drawn[s])
			}
		}
	}
	weights := make([]float64, Draws)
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

func (c *entryColumn) addDraws(country *Country, inMean bool, intervals Intervals) {
	estimate, values := c.countries[country.Code], c.drawn[0]
	if c.figure.From == nil {
		// Most figures are a plain ratio, for which the processor can do many draws at once. Where the count is 0, so is the sum.
		floats.DivTo(values, c.drawn[1], values)
	} else {
		for draw := range values {
			for s := range c.sums {
				c.sums[s] = c.drawn[s][draw]
			}
			values[draw] = c.figure.Value(country.Code, c.sums)
		}
	}
	if group := c.meanOf(country); inMean {
		if group.shifts == nil {
			group.shifts = make([]float64, Draws)
		}
		for draw, value := range values {
			// A draw that took only prompts without the value leaves the country as it is; dropping the country
			// would put the differences between countries into the interval.
			if !math.IsNaN(value) {
				group.shifts[draw] += value - estimate.Value
			}
		}
	}
	if intervals == AllIntervals {
		c.countries[country.Code] = estimate.WithDraws(values)
	}
}

func (c *entryColumn) finish(filter Filter, intervals Intervals) Result {
	wide := intervals > GapInterval
	result := Result{Countries: c.countries}
	north, south := 1/float64(c.north.count), 1/float64(c.south.count)
	if count := c.north.count + c.south.count; count > 0 {
		result.All, result.draws = c.combine(1/float64(count), 1/float64(count), wide)
	}
	// One country does not stand for its group.
	if filter.OneCountry() != "" {
		return result
	}
	if c.north.count > 0 {
		result.North, _ = c.combine(north, 0, wide)
	}
	if c.south.count > 0 {
		result.South, _ = c.combine(0, south, wide)
	}
	if result.North.Exists && result.South.Exists {
		result.Gap, _ = c.combine(north, -south, true)
	}
	return result
}

// combine is a weighted sum of the two groups' sums, with its draws where either varies.
func (c *entryColumn) combine(north, south float64, withInterval bool) (Estimate, []float64) {
	estimate := Point(north*c.north.sum + south*c.south.sum)
	var draws []float64
	shift := func(weight float64, group mean) {
		if withInterval && weight != 0 && group.shifts != nil {
			if draws == nil {
				draws = slices.Repeat([]float64{estimate.Value}, Draws)
			}
			floats.AddScaled(draws, weight, group.shifts)
		}
	}
	shift(north, c.north)
	shift(south, c.south)
	if draws == nil {
		return estimate, nil
	}
	return estimate.WithDraws(append(c.drawn[0][:0], draws...)), draws
}
