package board

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/stats"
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

	// onlyMeans is NoIntervals without the countries' own figures, which take most of a result's memory.
	onlyMeans Intervals = -1
)

// slotsInBatch is how many slots, of all entries in a batch, are resampled together. Their draws fit in a processor's cache.
const slotsInBatch = 64

// Column works out one figure for each of some entries, under a filter.
func (f *Frame) Column(entries []*Entry, figure *method.Figure, filter Filter, intervals Intervals) []Result {
	parts, results := f.partsOf(filter), make([]Result, len(entries))
	batch := max(1, slotsInBatch/len(figure.Slots))
	if intervals <= NoIntervals {
		batch = 100
	}
	inBatches(len(entries), batch, func(from, to int) {
		columns := lists.Map(entries[from:to], func(entry *Entry) *entryColumn {
			return f.newEntryColumn(entry, figure, len(parts), intervals)
		})
		for _, part := range parts {
			part.addTo(columns, intervals)
		}
		for i, entry := range entries[from:to] {
			results[from+i] = columns[i].finish(filter, intervals)
			columns[i].release()
			if entry.IsReported() {
				results[from+i] = f.reportedResult(entry, figure, filter)
			}
		}
	})
	return results
}

// countryPart is the prompts of one country that pass a filter, with the draws that all entries share.
type countryPart struct {
	*Country
	prompts  []int
	inMean   bool
	resample func() *stats.Resample
	picks    func() *stats.Picks
}

// partsOf leaves out the countries that have no such prompts.
func (f *Frame) partsOf(filter Filter) (parts []countryPart) {
	for _, country := range f.Countries {
		prompts := keptPrompts(&filter, country)
		if len(prompts) == 0 {
			continue
		}
		parts = append(parts, countryPart{
			Country: country, prompts: prompts, inMean: filter.InMean(country),
			resample: sync.OnceValue(func() *stats.Resample { return f.resamples.of(country.Code, len(prompts)) }),
			// The picks depend on nothing but the benchmark and the country, so an entry's interval is the same beside any other.
			picks: sync.OnceValue(func() *stats.Picks {
				return stats.NewPicks(f.Benchmark.ID, country.Code, len(f.Benchmark.Prompts), min(len(prompts), EnoughPrompts), Draws)
			}),
		})
	}
	return parts
}

func (p countryPart) addTo(columns []*entryColumn, intervals Intervals) {
	for _, c := range columns {
		c.addCountry(p)
	}
	if intervals == AllIntervals || intervals > NoIntervals && p.inMean {
		present := lists.Filter(columns, func(c *entryColumn) bool { return c.here.Exists })
		p.draw(present)
		for _, c := range present {
			c.addDraws(p, intervals)
		}
	}
	for _, c := range columns {
		if c.here.Exists && c.countries != nil {
			c.countries[p.Code] = c.here
		}
	}
}

// entryColumn carries one entry through a column, a country at a time.
type entryColumn struct {
	figure *method.Figure
	// slots holds the figure's slots for every prompt, and is nil where the entry has none.
	slots [][]float64
	// rough is set where the whole benchmark has fewer than EnoughPrompts with the figure, and pooled is their figure.
	rough  bool
	pooled float64
	// even is set where every prompt has the same count.
	even bool
	// here is the figure in the country at hand, and sums its slots.
	here Estimate
	sums []float64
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

func (f *Frame) newEntryColumn(entry *Entry, figure *method.Figure, countries int, intervals Intervals) *entryColumn {
	c := &entryColumn{figure: figure, sums: make([]float64, len(figure.Slots)), slots: f.slotsOf(entry, figure)}
	if intervals != onlyMeans {
		c.countries = make(map[string]Estimate, countries)
	}
	if c.slots == nil {
		return c
	}
	c.rough = !hasEnoughPrompts(c.slots[0])
	if intervals > NoIntervals {
		c.pooled = floats.Sum(c.slots[1]) / floats.Sum(c.slots[0])
		c.even = !slices.ContainsFunc(c.slots[0], func(count float64) bool { return count != c.slots[0][0] })
	}
	return c
}

// slotsOf gives each of a figure's slots for every prompt, or nil where the entry lacks one.
func (f *Frame) slotsOf(entry *Entry, figure *method.Figure) [][]float64 {
	slots := make([][]float64, len(figure.Slots))
	for s, slot := range figure.Slots {
		slots[s] = entry.Tallies[f.Layout.Names()[slot]]
		if slots[s] == nil {
			return nil
		}
	}
	return slots
}

func hasEnoughPrompts(counts []float64) bool {
	found := 0
	for _, count := range counts {
		if count > 0 {
			found++
		}
		if found == EnoughPrompts {
			return true
		}
	}
	return false
}

func (c *entryColumn) meanOf(country *Country) *mean {
	if country.Group == benchmark.North {
		return &c.north
	}
	return &c.south
}

// addCountry makes a country the one at hand, and takes in its figure if there is one.
func (c *entryColumn) addCountry(part countryPart) {
	if c.slots == nil {
		return
	}
	for s, values := range c.slots {
		sum := 0.0
		for _, prompt := range part.prompts {
			sum += values[prompt]
		}
		c.sums[s] = sum
	}
	c.here = Point(c.figure.Value(part.Code, c.sums))
	if !c.here.Exists {
		return
	}
	counts, prompts := c.slots[0], 0
	for _, prompt := range part.prompts {
		if counts[prompt] > 0 {
			prompts++
		}
	}
	c.here.Prompts, c.here.Rough = prompts, c.rough
	if part.inMean {
		group := c.meanOf(part.Country)
		group.count++
		group.prompts += prompts
		group.sum += c.here.Value
	}
}

// addDraws takes in the draws that have been made for the country at hand.
func (c *entryColumn) addDraws(part countryPart, intervals Intervals) {
	estimate, group, inMean := c.here, c.meanOf(part.Country), part.inMean
	switch c.spread() {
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
			group.shifts = newDraws()
		}
		shifts := group.shifts[:len(values)]
		for draw, value := range values {
			// A draw that took only prompts without the value leaves the country as it is; dropping the country
			// would put the differences between countries into the interval.
			if !math.IsNaN(value) {
				shifts[draw] += value - estimate.Value
			}
		}
	}
	if intervals == AllIntervals {
		c.here = estimate.WithDraws(values).within(c.figure.Metric.Unit)
	}
}

func (c *entryColumn) finish(filter Filter, intervals Intervals) Result {
	wide, unit := intervals > GapInterval, c.figure.Metric.Unit
	result := Result{Countries: c.countries}
	north, south := 1/float64(c.north.count), 1/float64(c.south.count)
	if count := c.north.count + c.south.count; count > 0 {
		var draws []float64
		result.All, draws = c.combine(1/float64(count), 1/float64(count), unit, wide)
		result.draws = slices.Clone(draws)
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

// combine is a weighted sum of the two groups' sums, with its draws where either varies. The next call writes over them.
func (c *entryColumn) combine(north, south float64, unit method.Unit, withInterval bool) (Estimate, []float64) {
	estimate := Point(north*c.north.sum + south*c.south.sum)
	estimate.Rough = c.rough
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
				draws = c.drawn[1]
				fill(draws, estimate.Value)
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
