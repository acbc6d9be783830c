package summary

import (
	"slices"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Aside names the filters in brackets, for a sentence that has no place for them. It is "" without a subset or an attribute.
func Aside(filter board.Filter) string {
	if !filter.IsSubset() && filter.Attribute == "" {
		return ""
	}
	return " (" + strings.TrimSpace(filter.Where()) + ")"
}

// amongAside is Aside for a sentence that has named countries of its own.
func amongAside(filter board.Filter) string {
	return strings.Replace(Aside(filter), "(for ", "(among ", 1)
}

// OnlyThin lists a subset's countries where none of them counts towards a mean, and is otherwise nil.
func OnlyThin(b *board.Board, filter board.Filter) []*board.Country {
	present, _ := presentIn(b, filter)
	if !filter.IsSubset() || slices.ContainsFunc(present, filter.InMean) {
		return nil
	}
	return present
}

// fewCounted names the countries behind a region's mean, where they are so few of it that the region's name alone would mislead.
func fewCounted(b *board.Board, filter board.Filter) string {
	present, _ := presentIn(b, filter)
	counted := lists.Filter(present, filter.InMean)
	if !filter.IsSubset() || len(counted) == 0 || len(counted) == len(present) || len(counted) > minGroupSize {
		return ""
	}
	has := " has"
	if len(counted) > 1 {
		has = " have"
	}
	return " (of which only " + namesInSentence(counted) + has + " enough prompts)"
}

// WhereMean is Filter.Where for a sentence about a mean over countries.
func WhereMean(b *board.Board, filter board.Filter) string {
	countries := filter.OfCountries().Where()
	return countries + fewCounted(b, filter) + strings.TrimPrefix(filter.Where(), countries)
}

// presentIn splits the countries that a filter keeps by whether any prompt of theirs passes it.
func presentIn(b *board.Board, filter board.Filter) (present, absent []*board.Country) {
	return lists.Split(lists.Filter(b.Shown, filter.Keeps), func(c *board.Country) bool {
		return len(b.Benchmark.Prompts) == 0 || len(filter.Prompts(c)) > 0
	})
}

// Subset says which countries a region or a list comes to on a board, since a heading cannot. Its first sentence can stand
// alone. It is "" under any other filter. Only beside means does it matter which countries are thin.
func Subset(b *board.Board, filter board.Filter, ofMeans bool) string {
	present, absent := presentIn(b, filter)
	if !filter.IsSubset() || len(present) == 0 {
		return ""
	}
	const maxNamedAtOnce = 4
	var sentences []string
	first := "This view has " + text.Count(len(present), "country")
	if len(present) <= maxNamedAtOnce {
		first = "This view has only " + namesInSentence(present)
	} else {
		sentences = append(sentences, "The "+text.Number(len(present))+" are "+namesInSentence(present)+".")
	}
	if slices.ContainsFunc(present, func(c *board.Country) bool { return c.Group != present[0].Group }) {
		first += ", so North and South mean these alone"
	}
	if thin := lists.Filter(present, func(c *board.Country) bool { return c.Thin }); len(thin) > 0 && ofMeans {
		few := text.Number(len(thin)) + " with fewer than " + text.Count(b.Benchmark.Protocol.MinPrompts, "prompt")
		if filter.InMean(thin[0]) {
			first += "; the means include " + few
			sentences = append(sentences, "Thin, and counted only because they were named: "+CountryNames(thin)+".")
		} else {
			first += "; the means leave out " + few
			sentences = append(sentences, "Thin, and left out: "+CountryNames(thin)+".")
		}
	}
	if len(absent) > 0 {
		sentences = append(sentences, "There are no such prompts for "+namesInSentence(absent)+".")
	}
	return strings.Join(slices.Insert(sentences, 0, first+"."), " ")
}

func namesInSentence(countries []*board.Country) string {
	return text.Join(lists.Map(countries, func(c *board.Country) string { return geo.NameInSentence(c.Code) }))
}
