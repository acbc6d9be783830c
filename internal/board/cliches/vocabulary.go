package cliches

import (
	"slices"
	"strings"

	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
)

// vocabulary looks at each text of the scorings once, however many entries have it. A wording is all the spellings
// that have one match.Key, and goes by a number.
type vocabulary struct {
	spellings   []spelling
	spellingIDs map[string]uint32
	wordingIDs  map[string]uint32

	// These find the underused terms: by the matcher, by their key, and, once worked out, by a spelling's number.
	finder   match.Finder
	withKey  map[string][]int
	matching map[uint32][]int
}

type spelling struct {
	text    string
	wording uint32
	count   int32
}

// commoner settles a tie by taking the text that sorts last, which is the least capitalised.
func commoner(a, b spelling) spelling {
	if b.count > a.count || b.count == a.count && b.text > a.text {
		return b
	}
	return a
}

func newVocabulary(underused []term, matching method.Matching) vocabulary {
	v := vocabulary{
		spellingIDs: map[string]uint32{}, wordingIDs: map[string]uint32{},
		finder:  matching.NewFinder(lists.Map(underused, func(t term) string { return t.text })),
		withKey: map[string][]int{}, matching: map[uint32][]int{},
	}
	for at, t := range underused {
		v.withKey[t.key] = append(v.withKey[t.key], at)
	}
	return v
}

func (v *vocabulary) spellingID(text string) uint32 {
	id, known := v.spellingIDs[text]
	if known {
		return id
	}
	// A scoring's terms share one allocation, which must not stay alive for one text's sake.
	text = strings.Clone(text)
	key := match.Key(text)
	wording, known := v.wordingIDs[key]
	if !known {
		wording = uint32(len(v.wordingIDs))
		v.wordingIDs[key] = wording
	}
	id = uint32(len(v.spellings))
	v.spellingIDs[text] = id
	v.spellings = append(v.spellings, spelling{text: text, wording: wording})
	if terms := slices.Concat(v.finder.Matching(text), v.withKey[key]); len(terms) > 0 {
		v.matching[id] = terms
	}
	return id
}

// commonestSpellings follows the wordings' numbers.
func (v *vocabulary) commonestSpellings() []string {
	commonest := make([]spelling, len(v.wordingIDs))
	for _, s := range v.spellings {
		commonest[s.wording] = commoner(commonest[s.wording], s)
	}
	return lists.Map(commonest, func(s spelling) string { return inLowerCaseIfSeen(s.text, v.spellingIDs) })
}

// inLowerCaseIfSeen drops capitals that only come from starting a line, and keeps those of a name.
func inLowerCaseIfSeen[V any](text string, seen map[string]V) string {
	lower := strings.ToLower(text)
	if _, found := seen[lower]; found {
		return lower
	}
	return text
}

// wordingsBySample is a list of wordings for each sample, all in one allocation.
type wordingsBySample struct {
	wordings []uint32
	// starts holds where each sample's wordings begin.
	starts []uint32
}

func (w *wordingsBySample) startSample()       { w.starts = append(w.starts, uint32(len(w.wordings))) }
func (w *wordingsBySample) add(wording uint32) { w.wordings = append(w.wordings, wording) }

func (w *wordingsBySample) of(sample uint32) []uint32 { return w.between(sample, sample+1) }

// between is the wordings of the samples from start up to end.
func (w *wordingsBySample) between(start, end uint32) []uint32 {
	return w.wordings[w.startOf(start):w.startOf(end)]
}

func (w *wordingsBySample) startOf(sample uint32) int {
	if int(sample) >= len(w.starts) {
		return len(w.wordings)
	}
	return int(w.starts[sample])
}
