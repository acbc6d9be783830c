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
		var present []*entryColumn
		for _, c := range columns {
			if c.addCountry(country, prompts, inMean) {
				present = append(present, c)
			}
		}
		if intervals == NoIntervals || intervals != AllIntervals && !inMean {
			continue
		}
		f.draw(country, prompts, present)
		for _, c := range present {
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
	// pool counts the prompts of the whole benchmark that have the figure, and pooled is their figure.
	pool   int
	pooled float64
	sums   []float64
	// drawn holds each slot's sum in every draw, for the country at hand. Its first list ends up with the figure in each.
	drawn        [][]float64
	countries    map[string]Estimate
	north, south mean
}

// mean gathers a group's countries.
type mean struct {
	count, prompts int
	sum            float64
	// shifts is how far each draw moves the sum. It is nil while no country varies.
	shifts []float64
	// spreadUnknown marks a mean that holds a country whose spread cannot be told.
	spreadUnknown bool
}

func (f *Frame) newEntryColumn(entry *Entry, figure *method.Figure) *entryColumn {
	c := &entryColumn{figure: figure, sums: make([]float64, len(figure.Slots)), countries: map[string]Estimate{}}
	for _, slot := range figure.Slots {
		values := entry.Tallies[f.Layout.Names()[slot]]
		if values == nil {
			c.slots = nil
			return c
		}
		c.slots = append(c.slots, values)
	}
	c.pool = floats.Count(func(count float64) bool { return count > 0 }, c.slots[0])
	c.pooled = floats.Sum(c.slots[1]) / floats.Sum(c.slots[0])
	return c
}

func (c *entryColumn) meanOf(country *Country) *mean {
	if country.Group == benchmark.North {
		return &c.north
	}
	return &c.south
}

// addCountry takes in the country's figure, and reports whether there is one.
func (c *entryColumn) addCountry(country *Country, prompts []int, inMean bool) bool {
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
	for _, prompt := range prompts {
		if c.slots[0][prompt] > 0 {
			estimate.Prompts++
		}
	}
	estimate.Rough = c.pool < EnoughPrompts
	c.countries[country.Code] = estimate
	if inMean {
		group := c.meanOf(country)
		group.count++
		group.prompts += estimate.Prompts
		group.sum += estimate.Value
	}
	return true
}

// addDraws takes in the draws that Frame.draw has made for a country.
func (c *entryColumn) addDraws(country *Country, inMean bool, intervals Intervals) {
	estimate, group := c.countries[country.Code], c.meanOf(country)
	switch c.spreadIn(country) {
	case noSpread:
		return
	case unknownSpread:
		group.spreadUnknown = group.spreadUnknown || inMean
		return
	case ownSpread, borrowedSpread:
	}
	values := c.drawn[0]
	if inMean {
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
		c.countries[country.Code] = estimate.WithDraws(values).within(c.figure.Metric.Unit)
	}
}

func (c *entryColumn) finish(filter Filter, intervals Intervals) Result {
	wide, unit := intervals > GapInterval, c.figure.Metric.Unit
	result := Result{Countries: c.countries}
	north, south := 1/float64(c.north.count), 1/float64(c.south.count)
	if count := c.north.count + c.south.count; count > 0 {
		result.All, result.draws = c.combine(1/float64(count), 1/float64(count), unit, wide)
	}
	// One country does not stand for its group.
	if filter.OneCountry() != "" {
		return result
	}
	if c.north.count > 0 {
		result.North, _ = c.combine(north, 0, unit, wide)
	}
	if c.south.count > 0 {
		result.South, _ = c.combine(0, south, unit, wide)
	}
	if result.North.Exists && result.South.Exists {
		result.Gap, _ = c.combine(north, -south, differencesOf(unit), true)
	}
	return result
}

// combine is a weighted sum of the two groups' sums, with its draws where either varies.
func (c *entryColumn) combine(north, south float64, unit method.Unit, withInterval bool) (Estimate, []float64) {
	estimate := Point(north*c.north.sum + south*c.south.sum)
	estimate.Rough = c.pool < EnoughPrompts
	var draws []float64
	spreadUnknown := false
	add := func(weight float64, group mean) {
		if weight == 0 {
			return
		}
		estimate.Prompts += group.prompts
		spreadUnknown = spreadUnknown || group.spreadUnknown
		if withInterval && group.shifts != nil {
			if draws == nil {
				draws = slices.Repeat([]float64{estimate.Value}, Draws)
			}
			floats.AddScaled(draws, weight, group.shifts)
		}
	}
	add(north, c.north)
	add(south, c.south)
	if draws == nil || spreadUnknown {
		return estimate, nil
	}
	return estimate.WithDraws(append(c.drawn[0][:0], draws...)).within(unit), draws
}
