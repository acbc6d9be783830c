// Package findings answers questions about what went wrong on a board: the commonest findings under any filter, where
// one occurs, and what sets a country or a model apart.
//
// No query goes to the database. Build reads every scored entry's packed findings once into an Index. That gives each
// distinct kind, dimension and wording a number, and keeps, per entry and prompt, a sorted list of postings: a
// finding's number and how many samples have it, in four bytes. A question selects entries and prompts, adds their
// postings into one count per finding, and keeps the best few; the unfiltered counts are worked out in advance. An
// index never changes, and the next revision's shares the postings of the entries that stay.
//
// A rate is occurrences over chances: the samples in which the finding could have occurred. The method says what could
// occur in each prompt. That is either a whole class of findings (one kind in one dimension, such as any hallucinated
// ingredient) or a list of them (such as this dish's references, missing), so chances are counted per class, and then
// adjusted for the few findings that some prompt names.
package findings

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Index holds the findings of a board's scored entries. It never changes once built.
type Index struct {
	board *board.Board
	// dimensions is "all", then the benchmark's. A class is a kind and a dimension together.
	dimensions []string
	// findings is every distinct kind, dimension and text; a finding's id is its index here.
	findings []finding
	wordings []wording
	// entries follows the board's Scored.
	entries []*entryIndex
	// chances follows the benchmark's prompts.
	chances []promptChances

	// The rest is worked out once, because most lists are of the whole board and would each scan all of it.

	// totals counts each finding's samples, and entryCounts the entries that have it.
	totals      []int32
	entryCounts []uint16
	// buckets is what a findingFilter holds when there is no search.
	buckets []uint16
	// exceptionIDs numbers, from 1, the findings that some prompt lists or excludes; the others have 0.
	exceptionIDs []uint32
	exceptions   uint32
	countries    countryContrast
}

type finding struct {
	wording uint32
	class   uint16
}

type wording struct {
	spelling string
	// plain is what searches look at.
	plain string
	// fromBenchmark marks the benchmark's own spelling.
	fromBenchmark bool
}

// entryIndex is one scoring's findings. Indexes of successive revisions share it.
type entryIndex struct {
	scoringID int64
	// postings holds, per prompt, its findings in order of id.
	postings [][]posting
	// eligible counts, per kind and prompt, the samples in which the kind was possible.
	eligible [][]int32
	// occurrences counts, per prompt and then per bucket of a findingFilter, how many times findings were seen.
	occurrences []int32
	comments    []Comment
}

// posting is a finding's id and, in the low byte, a number of samples. A larger number takes several postings.
type posting uint32

const (
	countBits   = 8
	maxCount    = 1<<countBits - 1
	maxFindings = 1 << (32 - countBits)
)

func (p posting) id() uint32   { return uint32(p >> countBits) }
func (p posting) count() int32 { return int32(p & maxCount) }

// samplesWith counts a finding's samples in one prompt's postings.
func samplesWith(postings []posting, id uint32) (samples int) {
	at, _ := slices.BinarySearch(postings, posting(id<<countBits))
	for ; at < len(postings) && postings[at].id() == id; at++ {
		samples += int(postings[at].count())
	}
	return samples
}

// promptChances is what could occur in a prompt's samples: any finding of an open class that is not excluded, and the listed ones.
type promptChances struct {
	open             []uint16
	listed, excluded []uint32
}

func (c promptChances) allow(id uint32, class uint16) bool {
	if slices.Contains(c.open, class) {
		return !slices.Contains(c.excluded, id)
	}
	return slices.Contains(c.listed, id)
}

func (x *Index) classes() int { return len(x.board.Kinds) * len(x.dimensions) }

func (x *Index) classOf(kind, dimension string) (class uint16, known bool) {
	k, d := slices.Index(x.board.KindIDs(), kind), slices.Index(x.dimensions, dimension)
	return uint16(k*len(x.dimensions) + d), k >= 0 && d >= 0
}

func (x *Index) kindOf(class uint16) int         { return int(class) / len(x.dimensions) }
func (x *Index) dimensionOf(class uint16) string { return x.dimensions[int(class)%len(x.dimensions)] }

// Finding is something that went wrong, wherever it did. Wordings that differ only in case or spacing are one.
type Finding struct {
	Kind      *method.FindingKind
	Dimension string
	Text      string
	id        uint32
}

func (x *Index) finding(id uint32) Finding {
	f := x.findings[id]
	return Finding{Kind: &x.board.Kinds[x.kindOf(f.class)], Dimension: x.dimensionOf(f.class), Text: x.wordings[f.wording].spelling, id: id}
}

// Find looks a finding up by its wording. A kind or dimension that is "" stands for the one where it is commonest.
func (x *Index) Find(kind, dimension, given string) (Finding, error) {
	plain, folded := text.Plain(given), text.Fold(given)
	at := slices.IndexFunc(x.wordings, func(t wording) bool { return t.plain == plain && text.Fold(t.spelling) == folded })
	best := -1
	for id, f := range x.findings {
		named := int(f.wording) == at && (kind == "" || x.board.Kinds[x.kindOf(f.class)].ID == kind) &&
			(dimension == "" || x.dimensionOf(f.class) == dimension)
		if named && (best < 0 || x.totals[id] > x.totals[best]) {
			best = id
		}
	}
	if best < 0 {
		return Finding{}, benchmark.Errorf(benchmark.NotFound,
			"no sample on this board has the finding %s; the list of failures can be searched for others like it", text.Quote(given))
	}
	return x.finding(uint32(best)), nil
}

// Size is about how many bytes the index holds.
func (x *Index) Size() int {
	const perFinding, perText, perPosting, perCell, perComment = 30, 72, 4, 120, 200
	size := perFinding*len(x.findings) + perText*len(x.wordings)
	for _, entry := range x.entries {
		size += perComment * len(entry.comments)
		for _, postings := range entry.postings {
			size += perCell + perPosting*len(postings)
		}
	}
	return size
}
