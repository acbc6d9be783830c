package findings

import (
	"cmp"
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/lists"
)

// EntryFrequency is how often one entry has a finding.
type EntryFrequency struct {
	Entry *board.Entry
	Frequency
}

// EntryFrequencies is one finding's frequency in each entry that had the chance.
type EntryFrequencies []EntryFrequency

// Of is one entry's, with no chances if it is not among them.
func (all EntryFrequencies) Of(entry *board.Entry) EntryFrequency {
	if at := slices.IndexFunc(all, func(own EntryFrequency) bool { return own.Entry.Is(entry) }); at >= 0 {
		return all[at]
	}
	return EntryFrequency{Entry: entry}
}

// Highest is the first with the highest rate. There must be one.
func (all EntryFrequencies) Highest() EntryFrequency {
	return slices.MaxFunc(all, func(a, b EntryFrequency) int { return cmp.Compare(a.Samples*b.Chances, b.Samples*a.Chances) })
}

// Median is the middle rate. There must be one.
func (all EntryFrequencies) Median() board.Estimate {
	rates := lists.Map(all, func(own EntryFrequency) float64 { return own.Rate().Value })
	slices.Sort(rates)
	return board.Point((rates[(len(rates)-1)/2] + rates[len(rates)/2]) / 2)
}

// entryRates holds what each entry's frequency of some findings on some prompts takes. It keeps only the counts that are
// not zero, since a download may have many rows and a board many entries.
type entryRates struct {
	g *grouping
	// open counts, per entry and class, the samples in which any finding of the class could occur.
	open [][]int32
	rows map[uint32]*rowCounts
}

type rowCounts struct {
	// samples is in order of entry.
	samples []entryCount
	// listedIn and excludedIn are the prompts that add to the class's chances, and that take from them.
	listedIn, excludedIn []int32
}

type entryCount struct{ entry, samples int32 }

// addEntryRates counts each entry's own samples of the rows' findings on some prompts.
func (g *grouping) addEntryRates(rows []*Row, prompts []int) {
	rates := &entryRates{g: g, rows: make(map[uint32]*rowCounts, len(rows))}
	wanted := newIDSet(len(g.findings))
	for _, row := range rows {
		counts := &rowCounts{}
		for _, id := range g.members(row.id) {
			wanted.add(id)
			rates.rows[id] = counts
		}
	}
	for e := range g.entries {
		rates.addEntry(e, prompts, wanted)
	}
	for _, prompt := range prompts {
		for _, id := range g.chances[prompt].listed {
			if wanted.has(id) {
				rates.rows[id].listedIn = append(rates.rows[id].listedIn, int32(prompt))
			}
		}
		for _, id := range g.chances[prompt].excluded {
			if wanted.has(id) {
				rates.rows[id].excludedIn = append(rates.rows[id].excludedIn, int32(prompt))
			}
		}
	}
	for _, row := range rows {
		row.rates, row.Entries = rates, len(rates.rows[row.id].samples)
	}
}

func (r *entryRates) addEntry(e int, prompts []int, wanted idSet) {
	entry, open := r.g.entries[e], make([]int32, r.g.classes())
	for _, prompt := range prompts {
		for _, class := range r.g.chances[prompt].open {
			open[class] += entry.eligible[r.g.kindOf(class)][prompt]
		}
		for _, p := range entry.postings[prompt] {
			if wanted.has(p.id()) {
				r.rows[p.id()].add(int32(e), r.g.samples(p))
			}
		}
	}
	r.open = append(r.open, open)
}

func (c *rowCounts) add(entry, samples int32) {
	if last := len(c.samples) - 1; last >= 0 && c.samples[last].entry == entry {
		c.samples[last].samples += samples
	} else {
		c.samples = append(c.samples, entryCount{entry, samples})
	}
}

// ByEntry gives the own frequency of each entry that had the chance, in the board's order, on the same prompts as the row's
// and whichever entry the list is about. Only a List's rows have any.
func (r Row) ByEntry() (all EntryFrequencies) {
	if r.rates == nil {
		return nil
	}
	g, counts := r.rates.g, r.rates.rows[r.id]
	class, rest := g.findings[r.id].class, counts.samples
	for e, entry := range g.board.Scored {
		eligible := g.entries[e].eligible[g.kindOf(class)]
		own := Frequency{Chances: int(r.rates.open[e][class])}
		for _, prompt := range counts.listedIn {
			own.Chances += int(eligible[prompt])
		}
		for _, prompt := range counts.excludedIn {
			own.Chances -= int(eligible[prompt])
		}
		if len(rest) > 0 && int(rest[0].entry) == e {
			own.Samples, rest = int(rest[0].samples), rest[1:]
		}
		if own.Chances > 0 {
			all = append(all, EntryFrequency{entry, own})
		}
	}
	return all
}
