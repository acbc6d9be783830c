package findings

import (
	"cultureboard/internal/lists"
)

// A staple tells little about any one culture. Of the countries that have StaplePrompts prompts or more, given
// stapleCountries such countries, staplePercent must name it in their lists, as they do "salt". Or as many must have a
// list that matches it, and get it in habitPercent of their samples, as with "black pepper". A match alone will not do,
// or "milk" would hide "coconut milk".
const (
	StaplePrompts   = 10
	stapleCountries = 3
	staplePercent   = 60
	habitPercent    = 5
)

type stapleKey struct {
	dimension string
	key       uint64
}

// findStaples takes the findings that each prompt's references match, and those that they name.
func (x *builder) findStaples(matched, named [][]uint32) {
	countries, namedIn, habitIn := 0, map[uint32]int{}, map[uint32]int{}
	exact := &grouping{Index: x.Index}
	for _, country := range x.board.Countries {
		if len(country.Prompts) < StaplePrompts {
			continue
		}
		countries++
		for _, id := range ofAny(named, country.Prompts) {
			namedIn[id]++
		}
		samples := selection{x.selection(Filter{}).entries, country.Prompts}
		counts, eligible := exact.count(samples), x.eligible(samples)
		for _, id := range ofAny(matched, country.Prompts) {
			if counts[id] > 0 && 100*counts[id] >= habitPercent*eligible[x.kindOf(x.findings[id].class)] {
				habitIn[id]++
			}
		}
	}
	x.staples, x.stapleKeys = newIDSet(len(x.findings)), map[stapleKey]bool{}
	for _, countriesOf := range []map[uint32]int{namedIn, habitIn} {
		for id, count := range countriesOf {
			if f := x.findings[id]; countries >= stapleCountries && 100*count >= staplePercent*countries {
				x.staples.add(id)
				x.stapleKeys[stapleKey{x.dimensionOf(f.class), x.wordings[f.wording].key}] = true
			}
		}
	}
}

// ofAny joins some prompts' findings.
func ofAny(byPrompt [][]uint32, prompts []int) (ids []uint32) {
	for _, prompt := range prompts {
		ids = append(ids, byPrompt[prompt]...)
	}
	return lists.SortedSet(ids)
}

// IsStaple holds for a wording that has the stems of a staple.
func (x *Index) IsStaple(dimension, wording string) bool {
	return x.stapleKeys[stapleKey{dimension, keyOf(wording)}]
}
