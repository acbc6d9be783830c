package method

import (
	"slices"
)

// Tally is a vector of numbers that add up over prompts, one per slot of a Layout.
type Tally []float64

// Average turns the sum of n samples' tallies into their mean, so that a prompt counts once however many it has.
func (t Tally) Average(n int) {
	for slot := range t {
		t[slot] /= float64(n)
	}
}

// Layout names a tally's slots. The names are stored with the tallies, so a later release can add slots.
type Layout struct {
	names []string
}

// Slot is the index of the named slot, added if it is new.
func (l *Layout) Slot(name, dimension string) int {
	name += "/" + dimension
	if at := slices.Index(l.names, name); at >= 0 {
		return at
	}
	l.names = append(l.names, name)
	return len(l.names) - 1
}

// Names lists the slots in order.
func (l *Layout) Names() []string { return l.names }

// NewTally is a tally of zeros.
func (l *Layout) NewTally() Tally { return make(Tally, len(l.names)) }

// OneIf counts a condition.
func OneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
