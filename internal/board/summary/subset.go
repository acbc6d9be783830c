package summary

import (
	"slices"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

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
