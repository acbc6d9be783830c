// Package cliches finds, per country, the wordings that models reach for more than the reference lists do, and those
// that they leave out.
//
// A term is a kind, a dimension and a merged wording. Build reads every scoring once, numbers the samples, and keeps
// for each term the samples that say it and the prompts that list it. Most wordings are too rare ever to make a row,
// and get no term. A list then weighs the samples so that prompts and entries count equally, adds up each term's
// differences country by country, and sets each country against all the others. Filters of whole countries, of kinds
// and of dimensions only pick rows from that list, so they never change a figure.
package cliches

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/cache"
	"cultureboard/internal/method"
)

// Kind says on which side of the lists the models are.
type Kind string

// A cliché is overused, and a blind spot underused.
const (
	Overused  Kind = "overused"
	Underused Kind = "underused"
)

// Kinds is in the order in which pages show them.
var Kinds = []Kind{Overused, Underused}

// Title is what readers call one of the kind.
func (k Kind) Title() string {
	if k == Overused {
		return "Cliché"
	}
	return "Blind spot"
}

const (
	// MinPrompts is how many prompts a country needs in a dimension to have rows there.
	MinPrompts = 10
	// MinRecurrence is on how many of them a wording must differ from the list.
	MinRecurrence = 3
	// MinShare is how much of the samples must say a cliché, or of the lists have a blind spot. Without it, a large
	// board has tens of thousands of rows for wordings that one sample in hundreds says.
	MinShare = 0.05
)

// CanHave reports whether a board has samples, and lists to set them against.
func CanHave(b *board.Board) bool {
	_, isListed := b.Method.(method.Listed)
	return isListed && len(b.Scored) > 0
}

// KindOfFinding is the kind that goes with a kind of finding, if there is one.
func KindOfFinding(b *board.Board, findingKind string) (kind Kind, found bool) {
	if listed, isListed := b.Method.(method.Listed); isListed {
		switch findingKind {
		case listed.Sides().Added:
			return Overused, true
		case listed.Sides().Lacked:
			return Underused, true
		}
	}
	return "", false
}

// MatchesInPart holds where the matcher cannot be asked about new pairs of texts. Two texts then match only if they
// have the same stems, or if scoring found that they do.
func MatchesInPart(b *board.Board) bool {
	listed, isListed := b.Method.(method.Listed)
	return isListed && listed.Matching().Witness != ""
}

// Index holds who says and what lists each term of a board. It is safe for concurrent use.
type Index struct {
	board    *board.Board
	replacer benchmark.Replacer
	// Samples are numbered by entry, then by prompt, then in their scoring's order. starts holds the first number of
	// each entry and prompt, and ends with the count of all.
	starts []uint32
	// promptOf follows the samples, and countryOf the prompts. A country is a place in the board's Countries.
	promptOf, countryOf []int32
	// hasList says, per dimension and prompt, whether there are references.
	hasList [][]bool
	terms   []term

	// whole is the list of all entries and prompts, and narrower holds those that were asked for last.
	whole    *List
	narrower *cache.Cache[scope, *List]
}

type term struct {
	kind      Kind
	dimension int
	// text is the commonest of the wordings that have the key.
	text, key string
	// samples is those that count as saying it, and prompts those that count as listing it. Both are in order.
	samples, prompts []uint32
}

// samplesOf gives the numbers of an entry's samples of a prompt, from start up to end.
func (x *Index) samplesOf(entry, prompt int) (start, end uint32) {
	at := entry*len(x.countryOf) + prompt
	return x.starts[at], x.starts[at+1]
}

// maxCachedRows bounds an index's narrower lists. Each weighs some rows more than it has, since many have none.
const maxCachedRows, rowsPerList = 20_000, 50

func newListCache() *cache.Cache[scope, *List] {
	return cache.New[scope](cache.NewBudget(maxCachedRows), func(list *List) int { return rowsPerList + len(list.Rows) })
}

// Size is about how many bytes the index can come to hold.
func (x *Index) Size() int {
	const perNumber, perTerm, perRow = 4, 160, 160
	numbers := len(x.starts) + len(x.promptOf) + len(x.countryOf)
	for i := range x.terms {
		numbers += len(x.terms[i].samples) + len(x.terms[i].prompts)
	}
	rows := len(x.whole.Rows) + min(maxCachedRows, 2*len(x.terms))
	return perNumber*numbers + perTerm*len(x.terms) + perRow*rows
}
