package findings

import (
	"cmp"
	"slices"
	"sync"
)

// grouping is one way to count an index's findings: each wording by itself, or those with the same stems as one. Merged
// findings go by the id of their head, the commonest of them.
type grouping struct {
	*Index
	merges bool
	// chances follows the benchmark's prompts.
	chances []promptChances
	// exceptionIDs numbers, from 1, the findings that some prompt lists or excludes; the others have 0.
	exceptionIDs []uint32
	exceptions   uint32

	// The rest is kept because most lists are of the whole board, and would each scan all of it.

	// totals counts each finding's samples.
	totals                     []int32
	withStaples, staplesHidden func() *sorting
	countries                  func() countryContrast
	sharedEverywhere           func() idSet
}

func (x *Index) newGrouping(merges bool, chances []promptChances) *grouping {
	g := &grouping{Index: x, merges: merges, chances: chances, exceptionIDs: make([]uint32, len(x.findings))}
	for _, ofPrompt := range chances {
		for _, id := range slices.Concat(ofPrompt.listed, ofPrompt.excluded) {
			if g.exceptionIDs[id] == 0 {
				g.exceptions++
				g.exceptionIDs[id] = g.exceptions
			}
		}
	}
	g.totals = g.count(x.selection(Filter{}))
	g.withStaples = sync.OnceValue(func() *sorting { return g.newSorting(false) })
	g.staplesHidden = sync.OnceValue(func() *sorting { return g.newSorting(true) })
	g.countries = sync.OnceValue(g.byCountry)
	g.sharedEverywhere = sync.OnceValue(func() idSet { return g.sharedOn(x.selection(Filter{}).prompts) })
	return g
}

func (x *Index) grouped(merged bool) *grouping {
	if merged {
		return x.merged
	}
	return x.exact
}

// head is the id under which a finding is counted.
func (g *grouping) head(id uint32) uint32 {
	if g.merges {
		return g.heads[id]
	}
	return id
}

// members lists the findings that are counted under a head, starting with itself.
func (g *grouping) members(head uint32) []uint32 {
	ids := []uint32{head}
	if g.merges {
		at, _ := slices.BinarySearchFunc(g.variants, head, func(id, head uint32) int { return cmp.Compare(g.heads[id], head) })
		for ; at < len(g.variants) && g.heads[g.variants[at]] == head; at++ {
			ids = append(ids, g.variants[at])
		}
	}
	return ids
}

// membersOf is the findings that are counted in some rows.
func (g *grouping) membersOf(all ...[]Row) idSet {
	ids := newIDSet(len(g.findings))
	for _, rows := range all {
		for _, row := range rows {
			for _, id := range g.members(row.id) {
				ids.add(id)
			}
		}
	}
	return ids
}

// samples is how many samples a posting adds to its head.
func (g *grouping) samples(p posting) int32 {
	if g.merges && p.isRepeat() {
		return 0
	}
	return p.count()
}

// samplesWith counts the samples, in one prompt's postings, that have any of a head's members.
func (g *grouping) samplesWith(postings []posting, members []uint32) (samples int) {
	for _, id := range members {
		at, _ := slices.BinarySearch(postings, firstPosting(id))
		for ; at < len(postings) && postings[at].id() == id; at++ {
			samples += int(g.samples(postings[at]))
		}
	}
	return samples
}

// count gives each head's number of samples in a selection. The result must not be changed.
func (g *grouping) count(s selection) []int32 {
	if g.totals != nil && g.isEverything(s) {
		return g.totals
	}
	counts := make([]int32, len(g.findings))
	for _, e := range s.entries {
		for _, prompt := range s.prompts {
			for _, p := range g.entries[e].postings[prompt] {
				counts[p.id()] += g.samples(p)
			}
		}
	}
	if g.merges {
		for _, id := range g.variants {
			counts[g.heads[id]] += counts[id]
			counts[id] = 0
		}
	}
	return counts
}

// chooseHeads puts each finding under the commonest of those that have its class and its stems.
func (x *builder) chooseHeads(totals []int32) {
	x.heads = make([]uint32, len(x.findings))
	for id := range x.heads {
		x.heads[id] = uint32(id)
	}
	// Most wordings share their key with no other. A bit for each part of a key rules out nearly all of those, much
	// quicker than a map would, and the sorting below the rest.
	parts := uint64(32*len(x.wordings) + 1)
	seen, seenAgain := newIDSet(int(parts)), newIDSet(int(parts))
	for _, w := range x.wordings {
		if part := uint32(w.key % parts); seen.has(part) {
			seenAgain.add(part)
		} else {
			seen.add(part)
		}
	}
	var alike []candidate
	for id, f := range x.findings {
		if seenAgain.has(uint32(x.wordings[f.wording].key % parts)) {
			alike = append(alike, candidate{uint32(id), totals[id], float64(totals[id])})
		}
	}
	compareStems := func(a, b candidate) int {
		fa, fb := x.findings[a.id], x.findings[b.id]
		return cmp.Or(cmp.Compare(x.wordings[fa.wording].key, x.wordings[fb.wording].key), cmp.Compare(fa.class, fb.class))
	}
	slices.SortFunc(alike, func(a, b candidate) int {
		if order := compareStems(a, b); order != 0 {
			return order
		}
		return x.compare(a, b)
	})
	for i := 1; i < len(alike); i++ {
		if compareStems(alike[i-1], alike[i]) == 0 {
			x.heads[alike[i].id] = x.heads[alike[i-1].id]
			x.variants = append(x.variants, alike[i].id)
		}
	}
	slices.SortStableFunc(x.variants, func(a, b uint32) int { return cmp.Compare(x.heads[a], x.heads[b]) })
}
