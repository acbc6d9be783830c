// Package findings answers questions about what went wrong on a board: the commonest findings under any filter, where
// one occurs, and what sets a country or a model apart.
//
// No query goes to the database. Build reads every scored entry's packed findings once into an Index. That gives each
// distinct kind, dimension and wording a number, and keeps, per entry and prompt, a sorted list of postings: a
// finding's number and how many samples have it, in four bytes. A question selects entries and prompts, adds their
// postings into one count per finding, and keeps the best few; the unfiltered counts are worked out in advance. An
// index never changes. Its Contents can be stored, and the index of any other revision of the version starts from them.
//
// A rate is occurrences over chances: the samples in which the finding could have occurred. The method says what could
// occur in each prompt. That is either a whole class of findings (one kind in one dimension, such as any hallucinated
// ingredient) or a list of them (such as this dish's references, missing), so chances are counted per class, and then
// adjusted for the findings that some prompt lists, or that its references match.
//
// Merged wordings need no postings of their own. Each finding has a head, the commonest with the same stems, and a
// posting is marked where its samples have another wording of the same head. A grouping counts either way.
package findings

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

// Index holds the findings of a board's scored entries. It never changes once built.
type Index struct {
	board *board.Board
	// dimensions is "all", then the benchmark's. A class is a kind and a dimension together.
	dimensions []string
	// Contents has its entries in the order of the board's Scored.
	Contents

	// heads gives each finding the commonest with the same stems. variants is those that are not their own head, by head and
	// then from the commonest down.
	heads, variants []uint32
	staples         idSet
	// stapleKeys finds them by their wordings' keys.
	stapleKeys map[stapleKey]bool
	// exact and merged are the same where the board cannot merge.
	exact, merged *grouping
}

type finding struct {
	wording uint32
	// previous is the id, plus one, of the finding before it that has the same wording.
	previous uint32
	class    uint16
	// isListed marks one that a prompt lists, which every index of the version has.
	isListed bool
}

type wording struct {
	spelling string
	// plain is what searches look at.
	plain string
	// key is a hash of its match.Key, where the board can merge.
	key uint64
	// last is the id, plus one, of the last finding that has it.
	last uint32
	// fromBenchmark marks the benchmark's own spelling.
	fromBenchmark bool
	// matchesNothing marks one that is known to match no reference, so that the next index need not ask again.
	matchesNothing bool
}

// keyOf has 64 bits, so that two of even a million wordings are not taken for one by chance. Keys are stored, so it has no seed.
func keyOf(spelling string) uint64 {
	digest := sha256.Sum256([]byte(match.Key(spelling)))
	return binary.LittleEndian.Uint64(digest[:])
}

// posting is a finding's id and, in the low byte, the repeat bit and a number of samples. A larger number takes several
// postings.
type posting uint32

const (
	idShift = 8
	// repeat marks samples that another posting already counts for the same head.
	repeat      = 1 << (idShift - 1)
	maxCount    = repeat - 1
	maxFindings = 1 << (32 - idShift)
)

func firstPosting(id uint32) posting { return posting(id << idShift) }

func (p posting) id() uint32     { return uint32(p >> idShift) }
func (p posting) isRepeat() bool { return p&repeat != 0 }
func (p posting) count() int32   { return int32(p & maxCount) }

// findingsOf goes through the findings that have a wording.
func (x *Index) findingsOf(wording uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		next := x.wordings[wording].last
		for next != 0 && yield(next-1) {
			next = x.findings[next-1].previous
		}
	}
}

// lookUp finds the finding of a wording in a class.
func (x *Index) lookUp(wording uint32, class uint16) (id uint32, found bool) {
	for id := range x.findingsOf(wording) {
		if x.findings[id].class == class {
			return id, true
		}
	}
	return 0, false
}

func (x *Index) spelling(id uint32) string { return x.wordings[x.findings[id].wording].spelling }

func (x *Index) wordingsByFold() map[string]uint32 {
	ids := make(map[string]uint32, len(x.wordings))
	for id, w := range x.wordings {
		ids[text.Fold(w.spelling)] = uint32(id)
	}
	return ids
}

func (x *Index) classes() int { return len(x.board.Kinds) * len(x.dimensions) }

func (x *Index) classOf(kind, dimension string) (class uint16, known bool) {
	k := slices.IndexFunc(x.board.Kinds, func(described method.FindingKind) bool { return described.ID == kind })
	d := slices.Index(x.dimensions, dimension)
	return uint16(k*len(x.dimensions) + d), k >= 0 && d >= 0
}

func (x *Index) kindOf(class uint16) int         { return int(class) / len(x.dimensions) }
func (x *Index) dimensionOf(class uint16) string { return x.dimensions[int(class)%len(x.dimensions)] }

// Finding is something that went wrong, wherever it did. Wordings that differ only in case or spacing are one.
type Finding struct {
	Kind      *method.FindingKind
	Dimension string
	// Text is the commonest of its wordings on the whole board, and Wordings counts those that occur there.
	Text     string
	Wordings int
	// Staple marks what belongs to most countries.
	Staple bool

	id     uint32
	merged bool
}

func (g *grouping) finding(id uint32) Finding {
	class := g.findings[id].class
	f := Finding{
		Kind: &g.board.Kinds[g.kindOf(class)], Dimension: g.dimensionOf(class), Text: g.spelling(id),
		Staple: g.staples.has(id), id: id, merged: g.merges,
	}
	for _, member := range g.members(id) {
		if g.exact.totals[member] > 0 {
			f.Wordings++
		}
	}
	return f
}

// Is reports whether one of a sample's findings counts as this one.
func (f Finding) Is(one benchmark.Finding) bool {
	formOf := text.Fold
	if f.merged {
		formOf = match.Key
	}
	return one.Kind == f.Kind.ID && one.Dimension == f.Dimension && formOf(one.Text) == formOf(f.Text)
}

// In gives the first of a sample's findings that counts as this one.
func (f Finding) In(all []benchmark.Finding) (benchmark.Finding, bool) {
	if at := slices.IndexFunc(all, f.Is); at >= 0 {
		return all[at], true
	}
	return benchmark.Finding{}, false
}

// Find looks a finding up by its wording. A kind or dimension that is "" stands for the one where it is commonest.
func (x *Index) Find(kind, dimension, given string) (Finding, error) {
	return x.exact.find(kind, dimension, given)
}

// FindMerged is Find for merged wordings. Any wording with the same stems will do.
func (x *Index) FindMerged(kind, dimension, given string) (Finding, error) {
	return x.merged.find(kind, dimension, given)
}

func (g *grouping) find(kind, dimension, given string) (Finding, error) {
	plain, folded, key := text.Plain(given), text.Fold(given), keyOf(given)
	var best *candidate
	for at, w := range g.wordings {
		if isNamed := g.merges && w.key == key || w.plain == plain && text.Fold(w.spelling) == folded; !isNamed {
			continue
		}
		for member := range g.findingsOf(uint32(at)) {
			id, class := g.head(member), g.findings[member].class
			if kind != "" && g.board.Kinds[g.kindOf(class)].ID != kind || dimension != "" && g.dimensionOf(class) != dimension {
				continue
			}
			if c := (candidate{id: id, samples: g.totals[id]}); best == nil || g.compare(c, *best) < 0 {
				best = &c
			}
		}
	}
	if best == nil {
		return Finding{}, g.notFound(given)
	}
	return g.finding(best.id), nil
}

// notFound says where a wording has gone, if a later version has it stand for others.
func (x *Index) notFound(given string) error {
	replacer := x.board.Benchmark.Replacer()
	for _, dimension := range x.dimensions {
		if replacements := replacer.StandsFor(dimension, given); replacements != nil {
			return benchmark.Errorf(benchmark.NotFound, "in this version %s stands for %s under %s, and is counted as that",
				text.Quote(given), text.Join(lists.Map(replacements, text.Quote)), text.Quote(x.board.Benchmark.DimensionName(dimension)))
		}
	}
	return benchmark.Errorf(benchmark.NotFound,
		"no sample on this board has the finding %s; the list of failures can be searched for others like it", text.Quote(given))
}

// Size is about how many bytes the index can come to hold.
func (x *Index) Size() int {
	const perFinding, perText, perNumber, perCell, perComment = 40, 64, 4, 40, 120
	const sortings = 4
	size := perFinding*len(x.findings) + perText*(len(x.wordings)+len(x.spellings)+len(x.witnesses))
	for _, w := range x.wordings {
		size += len(w.plain)
	}
	for _, chances := range x.exact.chances {
		size += 2 * perNumber * (len(chances.listed) + len(chances.excluded))
	}
	for _, entry := range x.entries {
		size += perNumber * (len(entry.spellings) + len(entry.witnesses))
		for _, comment := range entry.comments {
			size += perComment + len(comment.Text) + len(comment.plain)
		}
		for _, postings := range entry.postings {
			size += perCell + perNumber*(len(postings)+sortings*(1+x.classes()))
		}
	}
	return size
}
