package cliches

import (
	"math"
	"slices"

	"cultureboard/internal/board"
)

// tolerance keeps rounding from deciding a comparison: ten tenths of a prompt's samples are all of them.
const tolerance = 1e-9

// scope is the part of a filter that changes figures: the entry, and the filters of single prompts.
type scope struct {
	entry   string
	prompts board.Filter
}

// sums adds up one term over some prompts. A prompt's difference is said − listed, or the reverse for an underused term.
type sums struct {
	prompts int
	// differing counts the prompts whose difference is above zero.
	differing                          int
	said, listed, differences, squares float64
}

func (s *sums) add(other sums) {
	s.prompts += other.prompts
	s.said += other.said
	s.listed += other.listed
	s.differences += other.differences
	s.squares += other.squares
}

func (s sums) without(part sums) sums {
	return sums{
		prompts: s.prompts - part.prompts, said: s.said - part.said, listed: s.listed - part.listed,
		differences: s.differences - part.differences, squares: s.squares - part.squares,
	}
}

func (s sums) mean(total float64) float64 { return total / float64(s.prompts) }

// share is a mean that rounding has not taken below 0 or above 1.
func (s sums) share(total float64) float64 { return min(max(s.mean(total), 0), 1) }

// squaredError is the square of the mean difference's standard error.
func (s sums) squaredError() float64 {
	scatter := s.squares - s.differences*s.mean(s.differences)
	if s.prompts < 2 || scatter < tolerance {
		return 0
	}
	return scatter / float64(s.prompts-1) / float64(s.prompts)
}

// measurer adds up one term after another within a scope. Only one goroutine may use it.
type measurer struct {
	*Index
	// The scope's entries have the samples from first on. weights gives each one's part of its prompt, or 0.
	first   uint32
	weights []float64
	// counts marks the scope's prompts that have samples, and prompts counts, per dimension and country, those with a list.
	counts  []bool
	prompts [][]int

	// These hold the term at hand: its shares by prompt, the prompts at which it is said or listed, and its sums.
	said, listed []float64
	met          []int32
	countries    []sums
}

func (x *Index) measurer(s scope) *measurer {
	firstEntry, endEntry := x.entriesOf(s)
	prompts := len(x.countryOf)
	m := &measurer{
		Index: x, first: x.starts[firstEntry*prompts], counts: make([]bool, prompts),
		said: make([]float64, prompts), listed: make([]float64, prompts), countries: make([]sums, len(x.board.Countries)),
	}
	m.weights = make([]float64, x.starts[endEntry*prompts]-m.first)
	for range x.hasList {
		m.prompts = append(m.prompts, make([]int, len(x.board.Countries)))
	}
	for _, prompt := range x.board.Prompts(s.prompts) {
		m.weigh(prompt, firstEntry, endEntry)
		for dimension, hasList := range x.hasList {
			if m.counts[prompt] && hasList[prompt] {
				m.prompts[dimension][x.countryOf[prompt]]++
			}
		}
	}
	return m
}

// entriesOf gives a scope's places in the board's Scored. A paper's entry has none.
func (x *Index) entriesOf(s scope) (first, end int) {
	if s.entry == "" {
		return 0, len(x.board.Scored)
	}
	at := slices.IndexFunc(x.board.Scored, func(entry *board.Entry) bool { return entry.ID == s.entry })
	return max(at, 0), at + 1
}

// weigh shares a prompt equally among the entries that have samples of it, and each entry's part among its samples.
func (m *measurer) weigh(prompt, firstEntry, endEntry int) {
	entries := 0
	for entry := firstEntry; entry < endEntry; entry++ {
		if start, end := m.samplesOf(entry, prompt); end > start {
			entries++
		}
	}
	m.counts[prompt] = entries > 0
	for entry := firstEntry; entry < endEntry; entry++ {
		start, end := m.samplesOf(entry, prompt)
		for sample := start; sample < end; sample++ {
			m.weights[sample-m.first] = 1 / float64(entries*int(end-start))
		}
	}
}

// measure puts a term's sums into m.countries, and gives their total.
func (m *measurer) measure(t *term) (all sums) {
	m.meet(t)
	for c := range m.countries {
		m.countries[c] = sums{prompts: m.prompts[t.dimension][c]}
	}
	for _, prompt := range m.met {
		said, listed := m.said[prompt], m.listed[prompt]
		m.said[prompt], m.listed[prompt] = 0, 0
		difference := said - listed
		if t.kind == Underused {
			difference = -difference
		}
		country := &m.countries[m.countryOf[prompt]]
		country.add(sums{said: said, listed: listed, differences: difference, squares: difference * difference})
		if difference > tolerance {
			country.differing++
		}
	}
	for _, country := range m.countries {
		all.add(country)
	}
	return all
}

// meet visits only the prompts at which a term is said or listed, since at all others its difference is zero.
func (m *measurer) meet(t *term) {
	m.met = m.met[:0]
	for _, prompt := range t.prompts {
		if m.counts[prompt] {
			m.listed[prompt] = 1
			m.met = append(m.met, int32(prompt))
		}
	}
	for _, sample := range between(t.samples, m.first, m.first+uint32(len(m.weights))) {
		weight, prompt := m.weights[sample-m.first], m.promptOf[sample]
		if weight > 0 && m.said[prompt] == 0 && m.listed[prompt] == 0 {
			m.met = append(m.met, prompt)
		}
		m.said[prompt] += weight
	}
}

// between is the part of a sorted list from start up to end.
func between(sorted []uint32, start, end uint32) []uint32 {
	from, _ := slices.BinarySearch(sorted, start)
	to, _ := slices.BinarySearch(sorted, end)
	return sorted[from:to]
}

// excessOf sets one country against the rest. What is taken off is uncertain too, and so widens the interval.
func excessOf(here, rest sums) (excess, elsewhere board.Estimate) {
	value, squaredError := here.mean(here.differences), here.squaredError()
	if rest.prompts > 0 {
		elsewhere = board.Point(rest.mean(rest.differences))
	}
	if elsewhere.Value > tolerance {
		value -= elsewhere.Value
		squaredError += rest.squaredError()
	}
	reach := standardErrors * math.Sqrt(squaredError)
	excess = board.Estimate{Exists: true, Value: value, Prompts: here.prompts}
	if here.prompts >= MinPrompts {
		excess.HasInterval, excess.Low, excess.High = true, value-reach, value+reach
	}
	return excess, elsewhere
}

// standardErrors is how far an interval reaches to either side.
const standardErrors = 2
