package method

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

// Marked is a Method that scores words against a reference list, so that pages can mark each word where it stands.
type Marked interface {
	// Marks has an item for each dimension that was scored. It goes by the findings as they were stored and matches nothing
	// again, so an earlier revision keeps its marks. The references need no evidence in the sample.
	Marks(prompt *benchmark.Prompt, sample benchmark.Sample, findings []benchmark.Finding) ([]Marks, error)
}

// Mark is what became of a word. Unless it is Matched, it is also the kind of the word's finding.
type Mark string

// The marks. Only a reference can be Missing, and only a descriptor Hallucinated.
const (
	Matched      Mark = "matched"
	Missing      Mark = "missing"
	Hallucinated Mark = "hallucinated"
)

// Marks is the two sides of one sample in one dimension.
type Marks struct {
	Dimension               benchmark.Dimension
	References, Descriptors WordList
}

// WordList is the words that were scored, each once.
type WordList struct {
	Words []Word
	// Replaced is the wordings that the benchmark's stands_for turned into some of the Words.
	Replaced []Wording
}

// Word is a reference or a descriptor as it was scored.
type Word struct {
	Text, Dimension string
	Mark            Mark
	// Nearest is the closest word on the other side. It may be "".
	Nearest string
	// WrittenAs is the wording that stood for it, where nobody wrote the word itself.
	WrittenAs string
}

// Wording is what someone wrote, and the words as which it was scored. Mostly that is just itself.
type Wording struct {
	Written    string
	Words      []Word
	IsReplaced bool
}

// Count counts the words that have a mark.
func (l WordList) Count(mark Mark) int {
	return len(lists.Filter(l.Words, func(word Word) bool { return word.Mark == mark }))
}

// Wordings is the list as it was written.
func (l WordList) Wordings() (wordings []Wording) {
	for _, word := range l.Words {
		if word.WrittenAs == "" {
			wordings = append(wordings, Wording{Written: word.Text, Words: []Word{word}})
		}
	}
	return append(wordings, l.Replaced...)
}

// MarkedText is a sample's own text with its descriptors marked.
type MarkedText struct {
	// Passages, one after another, are the text.
	Passages []Passage
	// Elsewhere is the descriptors that were not found in it.
	Elsewhere []Wording
}

// Passage is a stretch of a text. Its Wording is nil unless it is a descriptor.
type Passage struct {
	Text    string
	Wording *Wording
}

// MarkText marks each descriptor once, so that the marks can be counted.
func MarkText(written string, marks []Marks) (marked MarkedText) {
	var wordings []Wording
	var sought []match.Sought
	for _, m := range marks {
		for _, wording := range m.Descriptors.Wordings() {
			wordings = append(wordings, wording)
			sought = append(sought, match.Sought{Text: wording.Written, Heading: m.Dimension.Name()})
		}
	}
	found, done := make([]bool, len(wordings)), 0
	for _, place := range match.Locate(written, sought) {
		marked.Passages = append(marked.Passages,
			Passage{Text: written[done:place.Start]},
			Passage{Text: written[place.Start:place.End], Wording: &wordings[place.Sought]})
		found[place.Sought] = true
		done = place.End
	}
	marked.Passages = append(marked.Passages, Passage{Text: written[done:]})
	for i, wording := range wordings {
		if !found[i] {
			marked.Elsewhere = append(marked.Elsewhere, wording)
		}
	}
	return marked
}

// NewWordList notes which of the scored words stand in for others. given is the list as it was written. A replacement
// counts only if the words bear it out.
func NewWordList(words []Word, given []string, replace func(written string) []string) WordList {
	list := WordList{Words: words}
	folded := lists.Map(words, func(word Word) string { return text.Fold(word.Text) })
	writtenItself := map[string]bool{}
	var replaced []string
	for _, written := range given {
		if standsFor := replace(written); len(standsFor) == 1 && text.Fold(standsFor[0]) == text.Fold(written) {
			writtenItself[text.Fold(written)] = true
		} else {
			replaced = append(replaced, written)
		}
	}
	for _, written := range replaced {
		places := lists.Map(replace(written), func(word string) int { return slices.Index(folded, text.Fold(word)) })
		if slices.Contains(places, -1) {
			continue
		}
		wording := Wording{Written: written, IsReplaced: true}
		for _, at := range places {
			if !writtenItself[folded[at]] && words[at].WrittenAs == "" {
				words[at].WrittenAs = written
			}
			wording.Words = append(wording.Words, words[at])
		}
		list.Replaced = append(list.Replaced, wording)
	}
	return list
}
