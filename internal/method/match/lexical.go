package match

import (
	"context"
	"math"
	"slices"

	"cultureboard/internal/text"
)

// stemSet is the sorted, distinct ids of a name's stems.
type stemSet []uint32

// phrase is a text as the lexical matcher compares it.
type phrase struct {
	names []stemSet
	// Each stem sets a bit in both masks, so nearly all pairs with no stem in common are known at once.
	maskA, maskB uint64
}

type lexical struct {
	phrases  map[string]phrase
	idOfWord map[string]uint32
	idOfStem map[string]uint32
	// remembered is about how many bytes the maps hold.
	remembered int
}

// NewLexical gives the cosine of two texts' sets of word stems, ignoring punctuation, stop words, Latin accents and
// Arabic vowel marks. In a script without spaces, pairs of neighbouring syllables count as words.
// A bracketed remark is an alternative name, and the closest pair of names counts. Equal texts always give 1.
func NewLexical() Matcher { return newLexical() }

func newLexical() *lexical {
	return &lexical{phrases: map[string]phrase{}, idOfWord: map[string]uint32{}, idOfStem: map[string]uint32{}}
}

// Prepare is only a warm-up: Compare reads any text that it has not met.
func (m *lexical) Prepare(ctx context.Context, texts []string) error {
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.phraseOf(text)
	}
	return nil
}

func (m *lexical) Compare(references, descriptors []string) []float64 {
	// Between comparisons the ids of stems may change, since no similarity depends on them.
	if m.remembered > maxRemembered {
		*m = *newLexical()
	}
	return pairwise(references, descriptors, m.phraseOf, closestNames)
}

func (m *lexical) phraseOf(s string) phrase {
	if known, ok := m.phrases[s]; ok {
		return known
	}
	var p phrase
	for _, words := range namesOf(s) {
		set := make(stemSet, len(words))
		for i, word := range words {
			set[i] = m.wordID(word)
		}
		slices.Sort(set)
		p.names = append(p.names, slices.Compact(set))
		m.remembered += entryBytes/2 + 4*len(set)
	}
	if len(p.names) == 0 {
		// A text with no words, such as an emoji, stands for itself.
		p.names = []stemSet{{m.stemID(text.Fold(s))}}
	}
	for _, id := range p.names[0] {
		p.maskA |= 1 << (id % 64)
		p.maskB |= 1 << (id % 61)
	}
	m.phrases[s] = p
	m.remembered += entryBytes + len(s)
	return p
}

func (m *lexical) wordID(word string) uint32 {
	id, known := m.idOfWord[word]
	if !known {
		id = m.stemID(stem(word))
		m.idOfWord[word] = id
		m.remembered += entryBytes + 2*len(word)
	}
	return id
}

func (m *lexical) stemID(stem string) uint32 {
	id, known := m.idOfStem[stem]
	if !known {
		id = uint32(len(m.idOfStem))
		m.idOfStem[stem] = id
	}
	return id
}

func closestNames(a, b phrase) float64 {
	if a.maskA&b.maskA == 0 || a.maskB&b.maskB == 0 {
		return 0
	}
	best := 0.0
	for _, x := range a.names {
		for _, y := range b.names {
			best = max(best, cosine(x, y))
		}
	}
	return best
}

func cosine(a, b stemSet) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared++
			i++
			j++
		}
	}
	// One root of the product, not a product of roots, so that equal sets give exactly 1.
	return float64(shared) / math.Sqrt(float64(len(a))*float64(len(b)))
}
