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
	return len(s.entries) == len(x.entries) && len(s.prompts) == len(x.chances)
}

// count gives each finding's number of samples in a selection. The result must not be changed.
func (x *Index) count(s selection) []int32 {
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

// findingFilter is the part of a filter that looks at findings.
type findingFilter struct {
	// buckets sorts the findings so that one look decides on each: bucket 0 is those that the search turns down, and
	// bucket 1+c the others of class c.
	buckets  []uint16
	searched bool
	// kind and dimension say, per bucket, whether that part of the filter lets it through.
	kind, dimension []bool
}

func (x *Index) findingFilter(f Filter) findingFilter {
	s := findingFilter{buckets: x.buckets, kind: make([]bool, 1+x.classes()), dimension: make([]bool, 1+x.classes())}
	for class := range uint16(x.classes()) {
		s.kind[1+class] = f.Kind == "" || f.Kind == x.board.Kinds[x.kindOf(class)].ID
		s.dimension[1+class] = f.Dimension == "" || f.Dimension == benchmark.All || f.Dimension == x.dimensionOf(class)
	}
	search := text.Plain(f.Search)
	s.searched = search != ""
	if !s.searched {
		return s
	}
	found := make([]bool, len(x.wordings))
	for i := range x.wordings {
		found[i] = strings.Contains(x.wordings[i].plain, search)
	}
	s.buckets = make([]uint16, len(x.findings))
	for id, finding := range x.findings {
		if found[finding.wording] {
			s.buckets[id] = x.buckets[id]
		}
	}
	return s
}

func (s findingFilter) passes(id uint32) bool {
	return s.kind[s.buckets[id]] && s.dimension[s.buckets[id]]
}
