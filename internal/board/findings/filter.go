package findings

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/text"
)

// Filter narrows the samples, and the findings in them. All of its parts combine; "" keeps everything.
type Filter struct {
	board.Filter
	Entry, Prompt   string
	Kind, Dimension string
	// Search keeps the findings whose text holds it, whatever the case and accents.
	Search string
}

// scope is the samples of some entries on some prompts, both by their place.
type scope struct{ entries, prompts []int }

func (x *Index) scope(f Filter) scope {
	s := scope{prompts: x.board.Prompts(f.Filter)}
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

func (x *Index) isEverything(s scope) bool {
	return len(s.entries) == len(x.entries) && len(s.prompts) == len(x.chances)
}

// count gives each finding's number of samples in a scope. The result must not be changed.
func (x *Index) count(s scope) []int32 {
	if x.totals != nil && x.isEverything(s) {
		return x.totals
	}
	counts := make([]int32, len(x.findings))
	for _, e := range s.entries {
		for _, prompt := range s.prompts {
			for _, p := range x.entries[e].postings[prompt] {
				counts[p.id()] += p.count()
			}
		}
	}
	return counts
}

// sieve is the part of a filter that looks at findings.
type sieve struct {
	// slots holds, per finding, 0 where the search turns it down and otherwise its class plus one.
	slots    []uint16
	searched bool
	// kind and dimension say, per slot, whether that part of the filter lets it through.
	kind, dimension []bool
}

func (x *Index) sieve(f Filter) sieve {
	s := sieve{slots: x.slots, kind: make([]bool, 1+x.classes()), dimension: make([]bool, 1+x.classes())}
	for class := range uint16(x.classes()) {
		s.kind[1+class] = f.Kind == "" || f.Kind == x.board.Kinds[x.kindOf(class)].ID
		s.dimension[1+class] = f.Dimension == "" || f.Dimension == benchmark.All || f.Dimension == x.dimensionOf(class)
	}
	search := text.Plain(f.Search)
	if s.searched = search != ""; !s.searched {
		return s
	}
	found := make([]bool, len(x.texts))
	for i := range x.texts {
		found[i] = strings.Contains(x.texts[i].plain, search)
	}
	s.slots = make([]uint16, len(x.findings))
	for id, finding := range x.findings {
		if found[finding.text] {
			s.slots[id] = x.slots[id]
		}
	}
	return s
}

func (s sieve) passes(id uint32) bool { return s.kind[s.slots[id]] && s.dimension[s.slots[id]] }
