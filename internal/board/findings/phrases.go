package findings

import (
	"cmp"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
)

// Phrase is one text of a sample or of its reference list, as it was written.
type Phrase struct {
	Text   string
	Marked bool
}

// Phrases is what a sample says in one dimension, beside what its prompt lists there.
type Phrases struct{ Said, Listed []Phrase }

// PhrasesOf sorts a sample's findings in a dimension to their sides. It gives none under a method without lists.
func PhrasesOf(b *board.Board, dimension string, found []benchmark.Finding, marks func(f benchmark.Finding, isSaid bool) bool) Phrases {
	var phrases Phrases
	listed, isListed := b.Method.(method.Listed)
	if !isListed {
		return phrases
	}
	sides := listed.Sides()
	for _, f := range found {
		switch {
		case f.Dimension != dimension:
		case slices.Contains(sides.Said, f.Kind):
			phrases.Said = withPhrase(phrases.Said, f, marks(f, true))
		case f.Kind == sides.Shown || f.Kind == sides.Lacked:
			phrases.Listed = withPhrase(phrases.Listed, f, marks(f, false))
		}
	}
	return phrases
}

// withPhrase adds a wording once, however many findings it stands for.
func withPhrase(phrases []Phrase, f benchmark.Finding, marked bool) []Phrase {
	written := cmp.Or(f.Written, f.Text)
	at := slices.IndexFunc(phrases, func(p Phrase) bool { return p.Text == written })
	if at < 0 {
		return append(phrases, Phrase{written, marked})
	}
	phrases[at].Marked = phrases[at].Marked || marked
	return phrases
}
