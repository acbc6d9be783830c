package board

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
)

// Difference is two entries' figures under one query, and the first minus the second.
type Difference struct {
	Query
	A, B Estimate
	// Difference's interval is paired: both entries are given the same draws of prompts.
	Difference Estimate
	// CountriesA and CountriesB are those behind each figure. Where they differ, so does what the figures are of.
	CountriesA, CountriesB []*Country
}

// LikeForLike reports whether both figures are of the same countries.
func (d Difference) LikeForLike() bool { return slices.Equal(d.CountriesA, d.CountriesB) }

// Comparison sets two entries against each other.
type Comparison struct {
	A, B                          *Entry
	Overall                       Difference
	Groups, Countries, Dimensions []Difference
	// Prompts lists those on which they differ, furthest apart first.
	Prompts []PromptLine
	// Shared counts the prompts on which both have the figure, and Unshared those on which only one has.
	Shared, Unshared int
	// BesideA and BesideB are the figure without which the query's own would mislead. Mostly there is none.
	BesideA, BesideB Estimate
	// SamplesA and SamplesB count each one's samples under the filter.
	SamplesA, SamplesB int
}

// Compare works out the differences between two entries that have samples.
func (f *Frame) Compare(a, b *Entry, query Query) *Comparison {
	c := &Comparison{A: a, B: b, Overall: f.Difference(a, b, query)}
	add := func(list *[]Difference, part Query) {
		if difference := f.Difference(a, b, part); difference.A.Exists || difference.B.Exists {
			*list = append(*list, difference)
		}
	}
	if query.OneCountry() == "" && query.Group == "" {
		add(&c.Groups, query.InGroup(benchmark.North))
		add(&c.Groups, query.InGroup(benchmark.South))
	}
	if query.IsSubset() && len(c.Groups) == 1 {
		c.Groups = nil // it would only repeat the overall difference
	}
	for _, country := range lists.Filter(f.Countries, query.Keeps) {
		add(&c.Countries, query.InCountry(country.Code))
	}
	slices.SortStableFunc(c.Countries, func(x, y Difference) int { return cmp.Compare(y.Difference.Value, x.Difference.Value) })
	for _, figure := range f.Breakdown(query.Figure.Metric) {
		add(&c.Dimensions, query.WithFigure(figure))
	}
	if beside := f.BesideOf(query.Figure); beside != nil {
		results := f.Column([]*Entry{a, b}, beside, query.Filter, NoIntervals)
		c.BesideA, c.BesideB = results[0].All, results[1].All
	}
	c.SamplesA, c.SamplesB = f.Count(a, scoring.Samples, query.Filter), f.Count(b, scoring.Samples, query.Filter)
	apart := func(line PromptLine) float64 { return math.Abs(line.Value(0).Value - line.Value(1).Value) }
	for _, line := range f.PromptLines([]*Entry{a, b}, query, "") {
		switch inA, inB := line.Value(0).Exists, line.Value(1).Exists; {
		case inA != inB:
			c.Unshared++
		case inA && inB:
			c.Shared++
			if apart(line) > tolerance {
				c.Prompts = append(c.Prompts, line)
			}
		}
	}
	slices.SortStableFunc(c.Prompts, func(x, y PromptLine) int { return cmp.Compare(apart(y), apart(x)) })
	return c
}

// Difference works out one entry's figure minus another's.
func (f *Frame) Difference(a, b *Entry, query Query) Difference {
	results := f.Column([]*Entry{a, b}, query.Figure, query.Filter, WideIntervals)
	d := Difference{Query: query, A: results[0].All, B: results[1].All}
	d.CountriesA, d.CountriesB = results[0].counted(f.Countries, query.Filter), results[1].counted(f.Countries, query.Filter)
	if !d.A.Exists || !d.B.Exists {
		return d
	}
	d.Difference = Point(d.A.Value - d.B.Value)
	d.Difference.Prompts, d.Difference.Rough = min(d.A.Prompts, d.B.Prompts), d.A.Rough || d.B.Rough
	if results[0].draws != nil && results[1].draws != nil {
		draws := floats.SubTo(make([]float64, Draws), results[0].draws, results[1].draws)
		d.Difference = d.Difference.WithDraws(draws).within(differencesOf(query.Unit()))
	}
	return d
}

// WithVariant is the entry under another name, to tell it from a namesake that it is compared with.
func (e *Entry) WithVariant(variant string) *Entry {
	named := &Entry{
		Entry: e.Entry, ScoringID: e.ScoringID, Unfit: e.Unfit, Tallies: e.Tallies,
		Raters: e.Raters, HasComments: e.HasComments,
	}
	named.Variant = variant
	return named
}
