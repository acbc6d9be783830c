package board

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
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
	lanes := make([]*lane, len(entries))
	for i, entry := range entries {
		lanes[i] = f.newLane(entry, figure)
	}
	for _, country := range f.Countries {
		prompts, counts := filter.Prompts(country), filter.counts(country)
		var varying []*lane
		for _, l := range lanes {
			if l.addCountry(country, prompts, counts, intervals) {
				varying = append(varying, l)
			}
		}
		if len(varying) > 0 {
			f.drawSums(country, prompts, varying)
		}
		for _, l := range varying {
			l.addDraws(country, counts, intervals)
		}
	}
	results := make([]Result, len(entries))
	for i, entry := range entries {
		if results[i] = lanes[i].finish(filter, intervals); entry.Evidence == benchmark.Reported {
			results[i] = f.reportedResult(entry, figure, filter)
		}
	}
	return results
}

// lane carries one entry through a column, a country at a time.
type lane struct {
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

func (f *Frame) newLane(entry *Entry, figure *method.Figure) *lane {
	l := &lane{figure: figure, sums: make([]float64, len(figure.Slots)), countries: map[string]Estimate{}}
	for _, slot := range figure.Slots {
		values := entry.Tallies[f.Layout.Names()[slot]]
		if values == nil {
			l.slots = nil
			break
		}
		l.slots = append(l.slots, values)
	}
	return l
}

func (l *lane) meanOf(country *Country) *mean {
	if country.Group == benchmark.North {
		return &l.north
	}
	return &l.south
}

// addCountry takes in the country's figure, and reports whether it needs draws: with one prompt it stays as it is.
func (l *lane) addCountry(country *Country, prompts []int, counts bool, intervals Intervals) bool {
	if l.slots == nil || len(prompts) == 0 {
		return false
	}
	for s, values := range l.slots {
		l.sums[s] = 0
		for _, prompt := range prompts {
			l.sums[s] += values[prompt]
		}
	}
	estimate := Point(l.figure.Value(country.Code, l.sums))
	if !estimate.Exists {
		return false
	}
	l.countries[country.Code] = estimate
	if counts {
		group := l.meanOf(country)
		group.count, group.sum = group.count+1, group.sum+estimate.Value
	}
	if intervals == NoIntervals || intervals != AllIntervals && !counts {
		return false
	}
	hasValue := func(prompt int) bool { return l.slots[0][prompt] > 0 }
	return slices.ContainsFunc(prompts[slices.IndexFunc(prompts, hasValue)+1:], hasValue)
}

// drawSums adds up each lane's slots in every draw of a country's prompts.
func (f *Frame) drawSums(country *Country, prompts []int, lanes []*lane) {
	type term struct{ values, drawn []float64 }
	var terms []term
	resample := f.resample(country, len(prompts))
	for _, l := range lanes {
		for s, values := range l.slots {
			if len(l.drawn) == s {
				l.drawn = append(l.drawn, make([]float64, Draws))
			}
			clear(l.drawn[s])
			// A slot that is the same for every prompt, as counts mostly are, is the same in every draw.
			if first := values[prompts[0]]; slices.ContainsFunc(prompts, func(p int) bool { return values[p] != first }) {
				terms = append(terms, term{values, l.drawn[s]})
			} else {
				floats.AddConst(first*float64(resample.Taken), l.drawn[s])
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

func (l *lane) addDraws(country *Country, counts bool, intervals Intervals) {
	estimate, values := l.countries[country.Code], l.drawn[0]
	if l.figure.From == nil {
		// Most figures are a plain ratio, for which the processor can do many draws at once. Where the count is 0, so is the sum.
		floats.DivTo(values, l.drawn[1], values)
	} else {
		for draw := range values {
			for s := range l.sums {
				l.sums[s] = l.drawn[s][draw]
			}
			values[draw] = l.figure.Value(country.Code, l.sums)
		}
	}
	if group := l.meanOf(country); counts {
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
		l.countries[country.Code] = estimate.WithDraws(values)
	}
}

func (l *lane) finish(filter Filter, intervals Intervals) Result {
	wide := intervals > GapInterval
	result := Result{Countries: l.countries}
	north, south := 1/float64(l.north.count), 1/float64(l.south.count)
	if count := l.north.count + l.south.count; count > 0 {
		result.All, result.draws = l.combine(1/float64(count), 1/float64(count), wide)
	}
	// One country does not stand for its group.
	if filter.Country != "" {
		return result
	}
	if l.north.count > 0 {
		result.North, _ = l.combine(north, 0, wide)
	}
	if l.south.count > 0 {
		result.South, _ = l.combine(0, south, wide)
	}
	if result.North.Exists && result.South.Exists {
		result.Gap, _ = l.combine(north, -south, true)
	}
	return result
}

// combine is a weighted sum of the two groups' sums, with its draws where either varies.
func (l *lane) combine(north, south float64, withInterval bool) (Estimate, []float64) {
	estimate := Point(north*l.north.sum + south*l.south.sum)
	var draws []float64
	for i, weight := range [...]float64{north, south} {
		if shifts := [...][]float64{l.north.shifts, l.south.shifts}[i]; withInterval && weight != 0 && shifts != nil {
			if draws == nil {
				draws = slices.Repeat([]float64{estimate.Value}, Draws)
			}
			floats.AddScaled(draws, weight, shifts)
		}
	}
	if draws == nil {
		return estimate, nil
	}
	return estimate.WithDraws(append(l.drawn[0][:0], draws...)), draws
}
