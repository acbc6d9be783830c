package findings

import (
	"slices"
	"strings"

	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Contents is what an index has read of its entries, which is nearly all of the work. The rest is worked out from it.
type Contents struct {
	// findings is every distinct kind, dimension and text; a finding's id is its index here.
	findings []finding
	wordings []wording
	// Entries name these by their index, so that what came from an entry can leave with it.
	spellings []spelling
	witnesses []witness
	entries   []*entryIndex
}

// spelling is one way to write a wording.
type spelling struct {
	wording uint32
	text    string
}

// witness is a descriptor that the scorer matched, where its matcher cannot be asked again.
type witness struct {
	prompt          int32
	dimension, text string
}

type entryKey struct {
	scoringID int64
	edition   string
}

// entryIndex is one scoring's findings. Indexes of successive revisions share it.
type entryIndex struct {
	key entryKey
	// postings holds, per prompt, its findings in order of id.
	postings [][]posting
	// eligible counts, per kind and prompt, the samples in which the kind was possible.
	eligible [][]int32
	comments []Comment
	// spellings has none for a wording that the entry always writes as its text.Fold.
	spellings, witnesses []uint32
}

// A scoring's terms share one allocation, which must not stay alive for one text's sake.

func (s spelling) clone() spelling { return spelling{s.wording, strings.Clone(s.text)} }

func (w witness) clone() witness {
	return witness{w.prompt, strings.Clone(w.dimension), strings.Clone(w.text)}
}

type listable[T any] interface {
	comparable
	clone() T
}

// idOf is a value's index in a list, to which it is added if it is new.
func idOf[T listable[T]](value T, ids map[T]uint32, all *[]T) uint32 {
	id, seen := ids[value]
	if !seen {
		id, value = uint32(len(*all)), value.clone()
		ids[value] = id
		*all = append(*all, value)
	}
	return id
}

func idsOf[T comparable](all []T) map[T]uint32 {
	ids := make(map[T]uint32, len(all))
	for id, value := range all {
		ids[value] = uint32(id)
	}
	return ids
}

// only is a copy to build on, as it would be if no other entries than the wanted ones had ever been read.
func (c *Contents) only(wanted []entryKey) Contents {
	staying := lists.Filter(c.entries, func(entry *entryIndex) bool { return slices.Contains(wanted, entry.key) })
	if len(staying) == len(c.entries) {
		return Contents{slices.Clone(c.findings), slices.Clone(c.wordings), slices.Clip(c.spellings), slices.Clip(c.witnesses), staying}
	}
	used := c.usedBy(staying)
	var kept Contents
	var findingIDs, wordingIDs, spellingIDs, witnessIDs []uint32
	kept.findings, findingIDs = keep(c.findings, used.findings)
	kept.wordings, wordingIDs = keep(c.respelled(used), used.wordings)
	kept.spellings, spellingIDs = keep(c.spellings, used.spellings)
	kept.witnesses, witnessIDs = keep(c.witnesses, used.witnesses)
	for id := range kept.findings {
		kept.findings[id].wording = wordingIDs[kept.findings[id].wording]
	}
	for id := range kept.spellings {
		kept.spellings[id].wording = wordingIDs[kept.spellings[id].wording]
	}
	kept.linkFindings()
	for _, entry := range staying {
		renumbered := *entry
		renumbered.spellings = lists.Map(entry.spellings, func(id uint32) uint32 { return spellingIDs[id] })
		renumbered.witnesses = lists.Map(entry.witnesses, func(id uint32) uint32 { return witnessIDs[id] })
		renumbered.postings = lists.Map(entry.postings, func(postings []posting) []posting { return renumber(postings, findingIDs) })
		kept.entries = append(kept.entries, &renumbered)
	}
	return kept
}

// usage is what some entries, and the benchmark itself, have of the contents.
type usage struct {
	findings, wordings, spellings, witnesses idSet
	// folded is the wordings that some entry always writes as their text.Fold.
	folded idSet
}

func (c *Contents) usedBy(entries []*entryIndex) usage {
	used := usage{
		findings: newIDSet(len(c.findings)), wordings: newIDSet(len(c.wordings)), folded: newIDSet(len(c.wordings)),
		spellings: newIDSet(len(c.spellings)), witnesses: newIDSet(len(c.witnesses)),
	}
	for id, f := range c.findings {
		if f.isListed {
			used.findings.add(uint32(id))
			used.wordings.add(f.wording)
		}
	}
	for _, entry := range entries {
		unfolded := newIDSet(len(c.wordings))
		for _, id := range entry.spellings {
			used.spellings.add(id)
			unfolded.add(c.spellings[id].wording)
		}
		for _, id := range entry.witnesses {
			used.witnesses.add(id)
		}
		for _, postings := range entry.postings {
			for _, p := range postings {
				wording := c.findings[p.id()].wording
				used.findings.add(p.id())
				used.wordings.add(wording)
				if !unfolded.has(wording) {
					used.folded.add(wording)
				}
			}
		}
	}
	return used
}

// respelled is the wordings, each with the spelling that wordingID would choose among those in use.
func (c *Contents) respelled(used usage) []wording {
	chosen := map[uint32]string{}
	for id, s := range c.spellings {
		best := chosen[s.wording]
		if used.spellings.has(uint32(id)) {
			best = max(best, s.text)
		}
		if used.folded.has(s.wording) {
			best = max(best, text.Fold(s.text))
		}
		chosen[s.wording] = best
	}
	wordings := slices.Clone(c.wordings)
	for id, spelling := range chosen {
		if !wordings[id].fromBenchmark {
			wordings[id].spelling = spelling
		}
	}
	return wordings
}

// keep gives the used values in their order, and by each one's old id its new one.
func keep[T any](all []T, used idSet) (kept []T, newIDs []uint32) {
	kept, newIDs = make([]T, 0, len(all)), make([]uint32, len(all))
	for id, value := range all {
		if used.has(uint32(id)) {
			newIDs[id] = uint32(len(kept))
			kept = append(kept, value)
		}
	}
	return kept, newIDs
}

// renumber leaves postings sorted, since the new ids are in the order of the old. So where the last keeps its id, all do, and
// they can be shared. That holds for all entries that were read before any that leaves, as those of an old revision mostly were.
func renumber(postings []posting, newIDs []uint32) []posting {
	if last := len(postings) - 1; last < 0 || newIDs[postings[last].id()] == postings[last].id() {
		return postings
	}
	renumbered := make([]posting, len(postings))
	for i, p := range postings {
		renumbered[i] = firstPosting(newIDs[p.id()]) | p&(repeat|maxCount)
	}
	return renumbered
}

// linkFindings chains the findings of each wording.
func (c *Contents) linkFindings() {
	for w := range c.wordings {
		c.wordings[w].last = 0
	}
	for id, f := range c.findings {
		c.findings[id].previous = c.wordings[f.wording].last
		c.wordings[f.wording].last = uint32(id) + 1
	}
}
