package findings

// Counts says, for each value of each filter, how many times findings occur once it is chosen and the other filters stay.
// The key "" is the filter left open.
type Counts struct {
	Entry, Country, Group, Category, Prompt, Kind, Dimension map[string]int
}

// The filters that narrow samples.
const (
	byEntry = iota
	byCountry
	byGroup
	byCategory
	byPrompt
	sampleFilters
)

// Counts counts for all filters in one pass: samples that fail just one filter count for that one alone.
func (x *Index) Counts(f Filter) Counts {
	var bySample [sampleFilters]map[string]int
	for i := range bySample {
		bySample[i] = map[string]int{}
	}
	passing, wanted := x.sieve(f), [sampleFilters]string{f.Entry, f.Country, string(f.Group), f.Category, f.Prompt}
	inScope, scratch := make([]int, 1+x.classes()), make([]int32, 1+x.classes())
	byEntries := make([]int, len(x.entries))
	for p, prompt := range x.board.Benchmark.Prompts {
		values := [sampleFilters]string{f.Entry, prompt.Country, string(x.board.Country(prompt.Country).Group), prompt.Category, prompt.ID}
		failed, failures := 0, 0
		for i, want := range wanted {
			if want != "" && want != values[i] {
				failed, failures = i, failures+1
			}
		}
		ofPrompt := 0
		for e, entry := range x.board.Scored {
			chosen := f.Entry == "" || f.Entry == entry.ID
			if failures > 1 || failures == 1 && !chosen {
				continue
			}
			occurrences := 0
			for slot, count := range x.entries[e].bySlot(p, passing, scratch) {
				if passing.kind[slot] && passing.dimension[slot] {
					occurrences += int(count)
				}
				if failures == 0 && chosen {
					inScope[slot] += int(count)
				}
			}
			if failures == 0 {
				byEntries[e] += occurrences
			}
			if chosen {
				ofPrompt += occurrences
			}
		}
		for i := byCountry; i < sampleFilters; i++ {
			if failures == 0 || failures == 1 && i == failed {
				add(bySample[i], values[i], ofPrompt)
			}
		}
	}
	for e, entry := range x.board.Scored {
		add(bySample[byEntry], entry.ID, byEntries[e])
	}
	counts := Counts{bySample[byEntry], bySample[byCountry], bySample[byGroup], bySample[byCategory], bySample[byPrompt], map[string]int{}, map[string]int{}}
	for class := range uint16(x.classes()) {
		if passing.dimension[1+class] {
			add(counts.Kind, x.board.Kinds[x.kindOf(class)].ID, inScope[1+class])
		}
		if passing.kind[1+class] {
			add(counts.Dimension, x.dimensionOf(class), inScope[1+class])
		}
	}
	return counts
}

func add(counts map[string]int, value string, occurrences int) {
	if counts[""] += occurrences; value != "" {
		counts[value] += occurrences
	}
}

// bySlot counts one prompt's occurrences in each of a sieve's slots. Only a search needs a look at the findings.
func (e *entryIndex) bySlot(prompt int, passing sieve, scratch []int32) []int32 {
	if !passing.searched {
		return e.occurrences[prompt*len(scratch) : (prompt+1)*len(scratch)]
	}
	clear(scratch)
	for _, p := range e.postings[prompt] {
		if slot := passing.slots[p.id()]; slot != 0 {
			scratch[slot] += p.count()
		}
	}
	return scratch
}
