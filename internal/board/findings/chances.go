package findings

import (
	"slices"
	"strings"
	"unicode"

	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// promptChances is what could occur in a prompt's samples: any finding of an open class that is not excluded, and the
// listed ones. Both are in order.
type promptChances struct {
	open             []uint16
	listed, excluded []uint32
}

func (c promptChances) allow(id uint32, class uint16) bool {
	if slices.Contains(c.open, class) {
		_, isExcluded := slices.BinarySearch(c.excluded, id)
		return !isExcluded
	}
	_, isListed := slices.BinarySearch(c.listed, id)
	return isListed
}

// askChances asks the method what could occur in each prompt. Nothing is excluded yet: the references say what will be.
func (x *builder) askChances() (all []promptChances, references []reference) {
	prompts := x.board.Benchmark.Prompts
	all = make([]promptChances, len(prompts))
	worded := map[uint16]map[uint32]string{}
	witnessed := make([][]witness, len(prompts))
	for _, seen := range x.witnesses {
		witnessed[seen.prompt] = append(witnessed[seen.prompt], seen)
	}
	for p := range prompts {
		chances := &all[p]
		for _, chance := range x.board.Method.Chances(&prompts[p]) {
			class, _ := x.classOf(chance.Kind, chance.Dimension)
			for _, only := range chance.Only {
				id := x.findingID(x.wordingID(only, text.Fold(only), true), class)
				x.findings[id].isListed = true
				chances.listed = append(chances.listed, id)
			}
			for _, except := range chance.Except {
				references = append(references, reference{prompt: int32(p), class: class, text: except, isListed: true})
			}
			if len(chance.Except) > 0 {
				references = append(references, witnessedReferences(witnessed[p], chance, class)...)
			}
			if chance.Within != "" {
				if worded[class] == nil {
					worded[class] = x.wordsOfClass(class)
				}
				chances.listed = append(chances.listed, x.within(p, chance.Within, worded[class])...)
			} else if chance.Only == nil {
				chances.open = append(chances.open, class)
			}
		}
		chances.listed = lists.SortedSet(chances.listed)
	}
	return all, references
}

// KeepsEarlierChances holds for a revision that was published while only a reference's own text was no chance. Its
// exact wordings keep those rates, which may have been cited.
func KeepsEarlierChances(b *board.Board) bool {
	const firstWithTrueChances = 2
	return CanMerge(b) && b.ScoredOtherwise() && b.Revision.Formula < firstWithTrueChances
}

// equals lists, per prompt and in order, the findings that have the very text of one of its references.
func (x *builder) equals(references []reference) [][]uint32 {
	equal := make([][]uint32, len(x.board.Benchmark.Prompts))
	for _, r := range references {
		if !r.isListed {
			continue
		}
		if id, found := x.lookUp(x.wordingIDs[text.Fold(r.text)], r.class); found {
			equal[r.prompt] = append(equal[r.prompt], id)
		}
	}
	for p := range equal {
		equal[p] = lists.SortedSet(equal[p])
	}
	return equal
}

// excluding takes some findings from each prompt's open classes. Whatever did occur there could, so no rate is above 1.
func (x *builder) excluding(chances []promptChances, ids [][]uint32) []promptChances {
	chances = slices.Clone(chances)
	occurs := newIDSet(len(x.findings))
	for prompt := range chances {
		if len(ids[prompt]) == 0 {
			continue
		}
		clear(occurs)
		for _, entry := range x.entries {
			for _, p := range entry.postings[prompt] {
				occurs.add(p.id())
			}
		}
		chances[prompt].excluded = slices.DeleteFunc(slices.Clone(ids[prompt]), func(id uint32) bool {
			return occurs.has(id) || !slices.Contains(chances[prompt].open, x.findings[id].class)
		})
	}
	return chances
}

// mergeChances lets a merged finding occur wherever any of its wordings could.
func (x *builder) mergeChances(chances []promptChances) []promptChances {
	variants := map[uint32]int{}
	for _, id := range x.variants {
		variants[x.heads[id]]++
	}
	headOf := func(id uint32) uint32 { return x.heads[id] }
	return lists.Map(chances, func(exact promptChances) promptChances {
		merged := promptChances{open: exact.open, listed: lists.SortedSet(lists.Map(exact.listed, headOf))}
		heads := lists.Map(exact.excluded, headOf)
		slices.Sort(heads)
		for at, head := range heads {
			if last := at + variants[head]; last < len(heads) && heads[last] == head {
				merged.excluded = append(merged.excluded, head)
			}
		}
		return merged
	})
}

func (x *Index) wordsOfClass(class uint16) map[uint32]string {
	wordings := map[uint32]string{}
	for id, f := range x.findings {
		if f.class == class {
			wordings[uint32(id)] = words(x.wordings[f.wording].plain)
		}
	}
	return wordings
}

// within lists the findings whose words are part of a text, and those that did occur in the prompt.
func (x *Index) within(prompt int, whole string, wordings map[uint32]string) []uint32 {
	var ids []uint32
	whole = words(text.Plain(whole))
	for id, wording := range wordings {
		if strings.Contains(whole, wording) {
			ids = append(ids, id)
		}
	}
	for _, entry := range x.entries {
		for _, p := range entry.postings[prompt] {
			if _, ofClass := wordings[p.id()]; ofClass {
				ids = append(ids, p.id())
			}
		}
	}
	return ids
}

// words puts one space around each word, so that a search for some finds only whole ones.
func words(plain string) string {
	isGap := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	return " " + strings.Join(strings.FieldsFunc(plain, isGap), " ") + " "
}

// denominators is how many samples of a selection each finding could have occurred in.
type denominators struct {
	g *grouping
	// open counts samples per class, and adjust what a finding's own prompts add to that or take from it.
	open   []int32
	adjust []int32
}

func (g *grouping) denominators(s selection) denominators { return g.denominatorsOf(s, nil) }

// denominatorsOf is right only for the wanted findings, unless that is nil.
func (g *grouping) denominatorsOf(s selection, wanted idSet) denominators {
	d := denominators{g: g, open: make([]int32, g.classes()), adjust: make([]int32, 1+g.exceptions)}
	ofKind, samples := make([]int32, len(g.board.Kinds)), make([]int32, g.classes())
	for _, prompt := range s.prompts {
		for kind := range ofKind {
			ofKind[kind] = 0
			for _, e := range s.entries {
				ofKind[kind] += g.entries[e].eligible[kind][prompt]
			}
		}
		for class := range samples {
			samples[class] = ofKind[g.kindOf(uint16(class))]
		}
		chances := g.chances[prompt]
		for _, class := range chances.open {
			d.open[class] += samples[class]
		}
		for _, id := range chances.listed {
			if wanted == nil || wanted.has(id) {
				d.adjust[g.exceptionIDs[id]] += samples[g.findings[id].class]
			}
		}
		for _, id := range chances.excluded {
			if wanted == nil || wanted.has(id) {
				d.adjust[g.exceptionIDs[id]] -= samples[g.findings[id].class]
			}
		}
	}
	return d
}

func (d denominators) of(id uint32) int {
	return int(d.open[d.g.findings[id].class] + d.adjust[d.g.exceptionIDs[id]])
}
