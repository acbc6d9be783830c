package findings

import (
	"slices"
	"strings"
	"unicode"

	"cultureboard/internal/text"
)

// addChances asks the method what could occur in each prompt. Whatever did occur there could, so no rate is above 1.
func (x *builder) addChances() {
	prompts := x.board.Benchmark.Prompts
	x.chances = make([]promptChances, len(prompts))
	worded := map[uint16]map[uint32]string{}
	for p := range prompts {
		chances := &x.chances[p]
		for _, chance := range x.board.Method.Chances(&prompts[p]) {
			class, _ := x.classOf(chance.Kind, chance.Dimension)
			for _, only := range chance.Only {
				chances.listed = append(chances.listed, x.findingID(finding{x.wordingID(only, true), class}))
			}
			for _, except := range chance.Except {
				wording, known := x.wordingIDs[text.Fold(except)]
				if id, seen := x.findingIDs[finding{wording, class}]; known && seen && !x.occursIn(p, id) {
					chances.excluded = append(chances.excluded, id)
				}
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
		slices.Sort(chances.listed)
		chances.listed = slices.Compact(chances.listed)
	}
}

func (x *Index) occursIn(prompt int, id uint32) bool {
	return slices.ContainsFunc(x.entries, func(entry *entryIndex) bool { return samplesWith(entry.postings[prompt], id) > 0 })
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
	x *Index
	// open counts samples per class, and adjust what a finding's own prompts add to that or take from it.
	open   []int32
	adjust []int32
}

func (x *Index) denominators(s selection) denominators {
	d := denominators{x: x, open: make([]int32, x.classes()), adjust: make([]int32, 1+x.exceptions)}
	samples := make([]int32, len(x.board.Kinds))
	for _, prompt := range s.prompts {
		for kind := range samples {
			samples[kind] = 0
			for _, e := range s.entries {
				samples[kind] += x.entries[e].eligible[kind][prompt]
			}
		}
		chances := x.chances[prompt]
		for _, class := range chances.open {
			d.open[class] += samples[x.kindOf(class)]
		}
		for _, id := range chances.listed {
			d.adjust[x.exceptionIDs[id]] += samples[x.kindOf(x.findings[id].class)]
		}
		for _, id := range chances.excluded {
			d.adjust[x.exceptionIDs[id]] -= samples[x.kindOf(x.findings[id].class)]
		}
	}
	return d
}

func (d denominators) of(id uint32) int {
	return int(d.open[d.x.findings[id].class] + d.adjust[d.x.exceptionIDs[id]])
}
