package findings

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Filter narrows the samples, and the findings in them. All of its parts combine; "" keeps everything.
type Filter struct {
	board.Filter
	Entry, Prompt   string
	Kind, Dimension string
	// Search keeps the findings whose text holds it, whatever the case and accents.
	Search string
	// Merged makes one finding of the wordings that have the same match.Key, and HideStaples leaves out the staples.
	// Both need a board that CanMerge.
	Merged, HideStaples bool
	// Shared keeps the findings that every entry with samples of the kept prompts has there, whatever Entry is.
	Shared bool
}

// CanMerge reports whether a board's findings are free wordings, which can be merged and can be staples.
func CanMerge(b *board.Board) bool {
	_, isWorded := b.Method.(method.Worded)
	return isWorded
}

// selection is the samples of some entries on some prompts, both by their index.
type selection struct{ entries, prompts []int }

func (x *Index) selection(f Filter) selection {
	s := selection{prompts: x.board.Prompts(f.Filter)}
	if f.Prompt != "" {
		s.prompts = slices.DeleteFunc(s.prompts, func(p int) bool { return x.board.Benchmark.Prompts[p].ID != f.Prompt })
	}
	for e, entry := range x.board.Scored {
		if f.Entry == "" || f.Entry == entry.ID {
			s.entries = append(s.entries, e)
		}
	}
	return s
}

func (x *Index) isEverything(s selection) bool {
	return len(s.entries) == len(x.entries) && len(s.prompts) == len(x.board.Benchmark.Prompts)
}

// sorting puts the findings into buckets, so that one look decides on each: bucket 0 is those that are turned down, and
// bucket 1+c the others of class c. Merged findings are all in their head's bucket.
type sorting struct {
	buckets []uint16
	// occurrences counts, per entry and then per prompt and bucket, how many times findings were seen.
	occurrences [][]int32
}

func (g *grouping) newSorting(hidesStaples bool) *sorting {
	if hidesStaples && len(g.stapleKeys) == 0 {
		return g.withStaples()
	}
	s := &sorting{buckets: make([]uint16, len(g.findings))}
	for id, f := range g.findings {
		if !hidesStaples || !g.staples.has(g.head(uint32(id))) {
			s.buckets[id] = 1 + f.class
		}
	}
	width := 1 + g.classes()
	for _, entry := range g.entries {
		occurrences := make([]int32, width*len(entry.postings))
		for prompt, postings := range entry.postings {
			for _, p := range postings {
				occurrences[prompt*width+int(s.buckets[p.id()])] += g.samples(p)
			}
		}
		s.occurrences = append(s.occurrences, occurrences)
	}
	return s
}

// findingFilter is the part of a filter that looks at findings.
type findingFilter struct {
	*sorting
	// only is nil, or the findings that pass a search and Shared. It has all the members of each head.
	only idSet
	// kind and dimension say, per bucket, whether that part of the filter lets it through.
	kind, dimension []bool
}

func (g *grouping) findingFilter(f Filter) findingFilter {
	s := findingFilter{kind: make([]bool, 1+g.classes()), dimension: make([]bool, 1+g.classes())}
	for class := range uint16(g.classes()) {
		s.kind[1+class] = f.Kind == "" || f.Kind == g.board.Kinds[g.kindOf(class)].ID
		s.dimension[1+class] = f.Dimension == "" || f.Dimension == benchmark.All || f.Dimension == g.dimensionOf(class)
	}
	if f.HideStaples {
		s.sorting = g.staplesHidden()
	} else {
		s.sorting = g.withStaples()
	}
	if search := text.Plain(f.Search); search != "" {
		s.only = g.mentioning(search)
	}
	if f.Shared {
		s.only = g.shared(f).within(s.only)
	}
	return s
}

func (s findingFilter) passes(id uint32) bool {
	return (s.only == nil || s.only.has(id)) && s.kind[s.buckets[id]] && s.dimension[s.buckets[id]]
}

// mentioning gives the findings that occur in some wording that holds a text.
func (g *grouping) mentioning(plain string) idSet {
	found := newIDSet(len(g.findings))
	for w := range g.wordings {
		if !strings.Contains(g.wordings[w].plain, plain) {
			continue
		}
		for id := range g.findingsOf(uint32(w)) {
			if g.exact.totals[id] > 0 {
				found.add(id)
			}
		}
	}
	return g.withAllMembers(found)
}

// withAllMembers adds to a set the findings that are merged with any in it.
func (g *grouping) withAllMembers(ids idSet) idSet {
	if !g.merges {
		return ids
	}
	for _, id := range g.variants {
		if ids.has(id) {
			ids.add(g.heads[id])
		}
	}
	for _, id := range g.variants {
		if ids.has(g.heads[id]) {
			ids.add(id)
		}
	}
	return ids
}

// shared gives the findings that each entry with samples of a filter's prompts has there.
func (g *grouping) shared(f Filter) idSet {
	prompts := g.selection(f).prompts
	if len(prompts) == len(g.chances) {
		return slices.Clone(g.sharedEverywhere())
	}
	return g.sharedOn(prompts)
}

func (g *grouping) sharedOn(prompts []int) idSet {
	var shared idSet
	for _, e := range g.sampled(prompts) {
		own := newIDSet(len(g.findings))
		for _, prompt := range prompts {
			for _, p := range g.entries[e].postings[prompt] {
				own.add(p.id())
			}
		}
		shared = g.withAllMembers(own).within(shared)
	}
	if shared == nil {
		return newIDSet(len(g.findings))
	}
	return shared
}

// sampled lists the entries that have samples of some prompts in which anything could be found.
func (x *Index) sampled(prompts []int) (entries []int) {
	for e, entry := range x.entries {
		hasSamples := func(eligible []int32) bool {
			return slices.ContainsFunc(prompts, func(prompt int) bool { return eligible[prompt] > 0 })
		}
		if slices.ContainsFunc(entry.eligible, hasSamples) {
			entries = append(entries, e)
		}
	}
	return entries
}
