package findings

import (
	"slices"

	"cultureboard/internal/method"
)

// A wording is a staple if references match it in StaplePercent of the countries that have StaplePrompts prompts or
// more, given stapleCountries such countries. It is one whether it is added or left out: "salt" tells as little about a
// culture either way.
const (
	StaplePercent   = 60
	StaplePrompts   = 10
	stapleCountries = 3
)

// reference is a text that one prompt lists, so that nothing like it can be a finding of a class there.
type reference struct {
	prompt int32
	class  uint16
	// isListed is false for a descriptor that is only known to match one of the list.
	isListed bool
	text     string
}

// matches lists, per prompt and in order, the findings that its references match: those of any kind in their dimension.
func (x *builder) matches(references []reference) [][]uint32 {
	matched := make([][]uint32, len(x.board.Benchmark.Prompts))
	if len(references) == 0 {
		return matched
	}
	var texts []string
	var listedBy [][]reference
	places := map[string]int{}
	for _, r := range references {
		place, seen := places[r.text]
		if !seen {
			place = len(texts)
			places[r.text] = place
			texts, listedBy = append(texts, r.text), append(listedBy, nil)
		}
		listedBy[place] = append(listedBy[place], r)
	}
	finder := x.matching.NewFinder(texts)
	for w := range x.wordings {
		for _, place := range finder.Matching(x.wordings[w].spelling) {
			for _, r := range listedBy[place] {
				matched[r.prompt] = x.appendInDimension(matched[r.prompt], uint32(w), r.class)
			}
		}
	}
	for p := range matched {
		matched[p] = sortedSet(matched[p])
	}
	return matched
}

// appendInDimension adds a wording's findings that have the dimension of a class.
func (x *Index) appendInDimension(ids []uint32, wording uint32, class uint16) []uint32 {
	for next := x.wordings[wording].last; next != 0; next = x.findings[next-1].previous {
		if int(x.findings[next-1].class)%len(x.dimensions) == int(class)%len(x.dimensions) {
			ids = append(ids, next-1)
		}
	}
	return ids
}

// witnessedReferences lists the descriptors that the scorer found to match, as if they were references themselves.
func (x *builder) witnessedReferences(prompt int, chance method.Chance, class uint16) (references []reference) {
	for seen := range x.witnessed[prompt] {
		if seen.dimension == chance.Dimension {
			references = append(references, reference{prompt: int32(prompt), class: class, text: seen.text})
		}
	}
	return references
}

// findStaples gives the staples among the findings that each prompt matches.
func (x *builder) findStaples(matched [][]uint32) idSet {
	staples := newIDSet(len(x.findings))
	countries, matchedIn := 0, map[uint32]int{}
	for _, country := range x.board.Countries {
		if len(country.Prompts) < StaplePrompts {
			continue
		}
		countries++
		var ids []uint32
		for _, prompt := range country.Prompts {
			ids = append(ids, matched[prompt]...)
		}
		for _, id := range sortedSet(ids) {
			matchedIn[id]++
		}
	}
	for id, count := range matchedIn {
		if countries >= stapleCountries && 100*count >= StaplePercent*countries {
			staples.add(id)
			x.hasStaples = true
		}
	}
	return staples
}

func sortedSet(ids []uint32) []uint32 {
	slices.Sort(ids)
	return slices.Clone(slices.Compact(ids))
}

// idSet has a bit per finding. That stays in the processor's cache, where a map or a wider slice would not.
type idSet []uint64

func newIDSet(findings int) idSet { return make(idSet, findings/64+1) }

func (s idSet) add(id uint32)      { s[id/64] |= 1 << (id % 64) }
func (s idSet) has(id uint32) bool { return s[id/64]&(1<<(id%64)) != 0 }
