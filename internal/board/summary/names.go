package summary

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// MadeUp is said on every page and in every export that shows the demo's figures.
const MadeUp = "Made-up data: these models do not exist, and the figures come from a random seed."

// FigureName names a figure: its metric and, unless it covers them all, its dimension.
func FigureName(b *benchmark.Benchmark, figure *method.Figure) string {
	if dimension := cmp.Or(figure.SameAs, figure.Dimension); dimension != benchmark.All {
		return figure.Metric.Title + " for “" + b.DimensionName(dimension) + "”"
	}
	return figure.Metric.Title
}

// Direction says which values are better.
func Direction(better method.Direction) string {
	return map[method.Direction]string{
		method.Higher: "Higher is better", method.Lower: "Lower is better", method.NearZero: "Nearer zero is better",
		method.Unordered: "Neither higher nor lower is better",
	}[better]
}

// Evidence names a kind of evidence and says what it means.
func Evidence(kind benchmark.EvidenceKind) (name, meaning string) {
	return text.Humanise(string(kind)), map[benchmark.EvidenceKind]string{
		benchmark.Recomputed: "Scored here from the samples sent. We check the arithmetic, not how the samples were made.",
		benchmark.Supplied:   "Scored here from the submitter's own similarities.",
		benchmark.Reported:   "Figures from a paper, with no interval and no rank.",
	}[kind]
}

// GroupName is "North" or "South".
func GroupName(group benchmark.Group) string { return text.Humanise(string(group)) }

// minGroupSize is how many countries each side needs before a sentence speaks of North and South.
const minGroupSize = 3

// Sides is how sentences name the two sides of a gap.
type Sides struct {
	North, South string
	// Narrow marks a gap with so few countries on one side that it says nothing of North and South.
	Narrow bool
	// ofSubset marks sides that are only the part of each group that a region or a list of countries keeps.
	ofSubset bool
	// These serve a sentence that names the South first.
	southFirst, northSecond string
}

// both joins the sides so that it is clear where one ends.
func (s Sides) both() string {
	if strings.Contains(s.North+s.South, " and ") {
		return s.North + " on one side and " + s.South + " on the other"
	}
	return s.North + " and " + s.South
}

// SidesOf names the countries behind a table's gap.
func SidesOf(t *board.Table) Sides {
	north, south := t.Members(benchmark.North), t.Members(benchmark.South)
	switch {
	case len(north) == 0 || len(south) == 0:
		return Sides{North: "the North", South: "the South", southFirst: "the South", northSecond: "the North"}
	case len(north) < minGroupSize || len(south) < minGroupSize:
		return Sides{
			North: nameCountries(north), South: nameCountries(south), Narrow: true,
			southFirst: strings.Replace(nameCountries(south), " other ", " ", 1), northSecond: nameCountries(north),
		}
	}
	return Sides{
		North: Spelled(len(north)) + " countries of the North", South: Spelled(len(south)) + " of the South",
		southFirst: Spelled(len(south)) + " countries of the South", northSecond: Spelled(len(north)) + " of the North",
		ofSubset: t.IsSubset(),
	}
}

func nameCountries(countries []*board.Country) string {
	if len(countries) < minGroupSize {
		return namesInSentence(countries)
	}
	adjective := geo.ContinentAdjective(countries[0].Code)
	elsewhere := func(c *board.Country) bool { return geo.ContinentAdjective(c.Code) != adjective }
	if adjective == "" || slices.ContainsFunc(countries, elsewhere) {
		adjective = "other"
	}
	return Spelled(len(countries)) + " " + adjective + " countries"
}

// CountryNames lists countries by name.
func CountryNames(countries []*board.Country) string {
	return strings.Join(lists.Map(countries, func(c *board.Country) string { return c.Name }), ", ")
}

// rowsNoun calls rows "models", unless some are variants of one model.
func rowsNoun(rows []*board.Row) string {
	seen := map[string]bool{}
	for _, row := range rows {
		seen[text.NameKey(row.Entry.Model)] = true
	}
	if len(seen) < len(rows) {
		return "entries"
	}
	return "models"
}

// someOf is the subject of a sentence about some of a table's rows: a name, "both models", "two of five models".
func someOf(some, all []*board.Row) (subject string, plural bool) {
	switch {
	case len(all) == 1:
		return some[0].Entry.Name(), false
	case len(some) == 1:
		return "One of " + Spelled(len(all)) + " " + rowsNoun(all) + ", " + some[0].Entry.Name() + ",", false
	case len(some) == 2 && len(all) == 2:
		return "Both " + rowsNoun(all), true
	case len(some) == len(all):
		return "All " + Spelled(len(all)) + " " + rowsNoun(all), true
	}
	return text.Upper(Spelled(len(some))) + " of " + Spelled(len(all)) + " " + rowsNoun(all), true
}

func verb(stem string, plural bool) string {
	if plural {
		return stem
	}
	return stem + "s"
}
