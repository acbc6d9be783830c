package match

import (
	"math"
	"slices"

	"cultureboard/internal/text"
)

// Finder finds, among many texts, those that match a given one, without comparing each pair. Matching goes both ways, so
// it is quickest to make a Finder of the shorter list. Only one goroutine may use it.
type Finder interface {
	// Matching lists, in order, the places of the texts that match. The result must not be changed.
	Matching(given string) []int
}

// NewExactFinder finds the texts that NewExact matches.
func NewExactFinder(texts []string) Finder { return newEqualFinder(texts, text.Fold) }

// NewKeyFinder finds the texts that have the same Key.
func NewKeyFinder(texts []string) Finder { return newEqualFinder(texts, Key) }

type equalFinder struct {
	formOf func(string) string
	places map[string][]int
}

func newEqualFinder(texts []string, formOf func(string) string) equalFinder {
	f := equalFinder{formOf, map[string][]int{}}
	for at, s := range texts {
		form := formOf(s)
		f.places[form] = append(f.places[form], at)
	}
	return f
}

func (f equalFinder) Matching(given string) []int { return f.places[f.formOf(given)] }

type lexicalFinder struct {
	reader    *lexical
	threshold float64
	names     []indexedName
	// namesWith lists, by a stem's id, the names that have it.
	namesWith [][]int32
	// met is the names that share a stem with the one being looked for.
	met []int32
}

// indexedName is one of the names that a text goes by.
type indexedName struct {
	place, stems int32
	// shared counts its stems in the name being looked for.
	shared int32
}

// NewLexicalFinder finds the texts to which NewLexical gives at least a threshold, which must be above 0.
func NewLexicalFinder(texts []string, threshold float64) Finder {
	f := &lexicalFinder{reader: newLexical(), threshold: threshold}
	for place, s := range texts {
		for _, name := range f.namesOf(s) {
			for _, stem := range name {
				for int(stem) >= len(f.namesWith) {
					f.namesWith = append(f.namesWith, nil)
				}
				f.namesWith[stem] = append(f.namesWith[stem], int32(len(f.names)))
			}
			f.names = append(f.names, indexedName{place: int32(place), stems: int32(len(name))})
		}
	}
	return f
}

// namesOf does not let the reader remember the text: there may be hundreds of thousands, and each comes once.
func (f *lexicalFinder) namesOf(s string) []stemSet {
	defer delete(f.reader.phrases, s)
	return f.reader.phraseOf(s).names
}

func (f *lexicalFinder) Matching(given string) (places []int) {
	for _, name := range f.namesOf(given) {
		f.countShared(name)
		for _, at := range f.met {
			other := &f.names[at]
			if float64(other.shared)/math.Sqrt(float64(len(name))*float64(other.stems)) >= f.threshold {
				places = append(places, int(other.place))
			}
			other.shared = 0
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func (f *lexicalFinder) countShared(name stemSet) {
	f.met = f.met[:0]
	for _, stem := range name {
		if int(stem) >= len(f.namesWith) {
			continue
		}
		for _, at := range f.namesWith[stem] {
			if f.names[at].shared == 0 {
				f.met = append(f.met, at)
			}
			f.names[at].shared++
		}
	}
}
