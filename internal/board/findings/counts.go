package findings

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
)

// Counts says, for each value of each filter, how many times findings occur once it is chosen and the other filters
// stay. The key "" is the filter left open, and a filter that takes several values has the count of each alone.
//
// Other prompts have other findings in common, so under Shared only Entry, Kind and Dimension are counted.
type Counts struct {
	Entry, Prompt, Kind, Dimension map[string]int
	// Filters holds the same for each of board.Filters, by its name.
	Filters map[string]map[string]int
}

// promptFilter is one of the filters that a prompt passes or fails.
type promptFilter struct {
	chosen   string
	passes   func(chosen string, values []string) bool
	valuesOf func(*board.Country, *benchmark.Prompt) []string
	counts   map[string]int
}

// Counts counts for all filters in one pass: samples that fail just one filter count for that one alone.
func (x *Index) Counts(f Filter) Counts {
	counts := Counts{map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}, map[string]map[string]int{}}
	idOf := func(_ *board.Country, prompt *benchmark.Prompt) []string { return []string{prompt.ID} }
	isAmong := func(id string, ids []string) bool { return slices.Contains(ids, id) }
	filters := []promptFilter{{f.Prompt, isAmong, idOf, counts.Prompt}}
	for _, field := range board.Filters {
		counts.Filters[field.Name] = map[string]int{}
		filters = append(filters, promptFilter{*field.In(&f.Filter), field.Passes, field.ValuesOf, counts.Filters[field.Name]})
	}
	inUse := lists.Filter(filters, func(filter promptFilter) bool { return filter.chosen != "" })

	g := x.grouped(f.Merged)
	passing := g.findingFilter(f)
	selected, scratch := make([]int, 1+x.classes()), make([]int32, 1+x.classes())
	byEntry := make([]int, len(x.entries))
	var failed []promptFilter
	for country, p := range x.promptsByCountry {
		prompt := &x.board.Benchmark.Prompts[p]
		failed = failed[:0]
		for _, filter := range inUse {
			if !filter.passes(filter.chosen, filter.valuesOf(country, prompt)) {
				failed = append(failed, filter)
			}
		}
		if len(failed) > 1 {
			continue
		}
		passes, ofPrompt := len(failed) == 0, 0
		for e, entry := range x.board.Scored {
			chosen := f.Entry == "" || f.Entry == entry.ID
			if !passes && !chosen {
				continue
			}
			occurrences := 0
			for bucket, count := range g.byBucket(e, p, passing, scratch) {
				if passing.kind[bucket] && passing.dimension[bucket] {
					occurrences += int(count)
				}
				if passes && chosen {
					selected[bucket] += int(count)
				}
			}
			if passes {
				byEntry[e] += occurrences
			}
			if chosen {
				ofPrompt += occurrences
			}
		}
		countedBy := failed
		if passes {
			countedBy = filters
		}
		for _, filter := range countedBy {
			add(filter.counts, ofPrompt, filter.valuesOf(country, prompt)...)
		}
	}
	for e, entry := range x.board.Scored {
		add(counts.Entry, byEntry[e], entry.ID)
	}
	for class := range uint16(x.classes()) {
		if passing.dimension[1+class] {
			add(counts.Kind, selected[1+class], x.board.Kinds[x.kindOf(class)].ID)
		}
		if passing.kind[1+class] {
			add(counts.Dimension, selected[1+class], x.dimensionOf(class))
		}
	}
	if f.Shared {
		counts.Prompt, counts.Filters = nil, nil
	}
	return counts
}

func (x *Index) promptsByCountry(yield func(*board.Country, int) bool) {
	for _, country := range x.board.Countries {
		for _, prompt := range country.Prompts {
			if !yield(country, prompt) {
				return
			}
		}
	}
}

func add(counts map[string]int, occurrences int, values ...string) {
	counts[""] += occurrences
	for _, value := range values {
		if value != "" {
			counts[value] += occurrences
		}
	}
}

// byBucket counts one entry's occurrences on one prompt in each of a filter's buckets.
func (g *grouping) byBucket(e, prompt int, passing findingFilter, scratch []int32) []int32 {
	if passing.only == nil {
		return passing.occurrences[e][prompt*len(scratch) : (prompt+1)*len(scratch)]
	}
	clear(scratch)
	for _, p := range g.entries[e].postings[prompt] {
		if passing.only.has(p.id()) {
			scratch[passing.buckets[p.id()]] += g.samples(p)
		}
	}
	return scratch
}
