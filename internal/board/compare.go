package board

import (
	"cmp"
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/scoring"
)

// Difference is two entries' figures under one view, and the first minus the second.
type Difference struct {
	View
	A, B Estimate
	// Difference's interval is paired: both entries are given the same draws of prompts.
	Difference Estimate
}

// Comparison sets two entries against each other.
type Comparison struct {
	A, B                          *Entry
	Overall                       Difference
	Groups, Countries, Dimensions []Difference
	// Prompts lists those on which they differ, furthest apart first.
	Prompts []PromptLine
	// Unshared counts the prompts that only one of them has.
	Unshared int
}

// Compare works out the differences between two entries that have samples.
func (f *Frame) Compare(a, b *Entry, view View) *Comparison {
	c := &Comparison{A: a, B: b, Overall: f.difference(a, b, view)}
	add := func(list *[]Difference, part View) {
		if difference := f.difference(a, b, part); difference.A.Exists || difference.B.Exists {
			*list = append(*list, difference)
		}
	}
	for _, group := range []benchmark.Group{benchmark.North, benchmark.South} {
		if view.Country == "" && view.Group == "" {
			add(&c.Groups, View{view.Figure, Filter{Group: group, Category: view.Category}})
		}
	}
	for _, country := range f.Countries {
		if view.Keeps(country) {
			add(&c.Countries, View{view.Figure, Filter{Country: country.Code, Category: view.Category}})
		}
	}
	slices.SortStableFunc(c.Countries, func(x, y Difference) int { return cmp.Compare(y.Difference.Value, x.Difference.Value) })
	for _, figure := range f.Breakdown(view.Figure.Metric) {
		add(&c.Dimensions, View{figure, view.Filter})
	}
	for _, prompt := range f.Prompts(view.Filter) {
		if one := []int{prompt}; a.Tallies.Sum(scoring.Covered, one) != b.Tallies.Sum(scoring.Covered, one) {
			c.Unshared++
		}
	}
	apart := func(line PromptLine) float64 { return math.Abs(line.Values[0].Value - line.Values[1].Value) }
	c.Prompts = slices.DeleteFunc(f.PromptLines([]*Entry{a, b}, view, ""), func(line PromptLine) bool {
		return !line.Values[0].Exists || !line.Values[1].Exists || apart(line) <= tolerance
	})
	slices.SortStableFunc(c.Prompts, func(x, y PromptLine) int { return cmp.Compare(apart(y), apart(x)) })
	return c
}

func (f *Frame) difference(a, b *Entry, view View) Difference {
	results := f.Column([]*Entry{a, b}, view.Figure, view.Filter, WideIntervals)
	d := Difference{View: view, A: results[0].All, B: results[1].All}
	if !d.A.Exists || !d.B.Exists {
		return d
	}
	d.Difference = Point(d.A.Value - d.B.Value)
	if results[0].draws != nil && results[1].draws != nil {
		draws := make([]float64, Draws)
		for i := range draws {
			draws[i] = results[0].draws[i] - results[1].draws[i]
		}
		d.Difference = d.Difference.WithDraws(draws)
	}
	return d
}
