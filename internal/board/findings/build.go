package findings

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Reader reads an entry's packed findings.
type Reader func(ctx context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error)

type builder struct {
	*Index
	wordingIDs map[string]uint32
	// findingIDs holds, per class and wording, a finding's id plus one. It is quicker than lookUp, but too large to keep.
	findingIDs [][]uint32
	canMerge   bool
	matching   method.Matching
}

// Build indexes a board. Where an earlier index of the same version holds only entries that are still there,
// just the new ones are read. It may be nil.
func Build(ctx context.Context, b *board.Board, earlier *Index, read Reader) (*Index, error) {
	x := &builder{Index: &Index{
		board: b, dimensions: slices.Concat([]string{benchmark.All}, b.Benchmark.DimensionIDs()),
		witnessed: make([]map[witness]bool, len(b.Benchmark.Prompts)),
	}}
	if worded, isWorded := b.Method.(method.Worded); isWorded {
		x.canMerge, x.matching = true, worded.Matching()
	}
	known := map[int64]*entryIndex{}
	if earlier != nil && earlier.canGrowInto(b) {
		x.continueFrom(earlier)
		for _, entry := range earlier.entries {
			known[entry.scoringID] = entry
		}
	}
	x.wordingIDs, x.findingIDs = x.wordingsByFold(), make([][]uint32, x.classes())
	for id, f := range x.findings {
		*x.placeOfID(f.wording, f.class) = uint32(id) + 1
	}
	for _, entry := range b.Scored {
		indexed := known[entry.ScoringID]
		if indexed == nil {
			var err error
			if indexed, err = x.readEntry(ctx, entry, read); err != nil {
				return nil, err
			}
		}
		x.entries = append(x.entries, indexed)
	}
	chances, references := x.askChances()
	if len(x.findings) > maxFindings {
		return nil, errors.New("the board has too many distinct findings to index")
	}
	x.findings, x.wordings = slices.Clone(x.findings), slices.Clone(x.wordings)
	x.findingIDs = nil
	x.packWordings()
	x.group(chances, references)
	return x.Index, nil
}

// packWordings lays the texts end to end. A search reads them all, and they were made among much that is now garbage.
func (x *builder) packWordings() {
	rest := strings.Join(lists.Map(x.wordings, func(w wording) string { return w.plain }), "")
	for i := range x.wordings {
		w := &x.wordings[i]
		w.plain, rest = rest[:len(w.plain)], rest[len(w.plain):]
		if w.spelling == w.plain {
			w.spelling = w.plain // lets its own copy go
		}
	}
}

// group makes both ways of counting, once all findings are known.
func (x *builder) group(chances []promptChances, references []reference) {
	matched, named := x.matches(references)
	x.findStaples(matched, named)
	trueChances := x.excluding(chances, matched)
	exactChances := trueChances
	if KeepsEarlierChances(x.board) {
		exactChances = x.excluding(chances, x.equals(references))
	}
	x.exact = x.newGrouping(false, exactChances)
	x.merged = x.exact
	if x.canMerge {
		x.chooseHeads(x.exact.totals)
		x.merged = x.newGrouping(true, x.mergeChances(trueChances))
	}
}

func (x *Index) canGrowInto(b *board.Board) bool {
	return x.board.Revision.VersionID == b.Revision.VersionID && !slices.ContainsFunc(x.entries, func(indexed *entryIndex) bool {
		return !slices.ContainsFunc(b.Scored, func(entry *board.Entry) bool { return entry.ScoringID == indexed.scoringID })
	})
}

func (x *builder) continueFrom(earlier *Index) {
	x.findings, x.wordings = slices.Clone(earlier.findings), slices.Clone(earlier.wordings)
	for p, seen := range earlier.witnessed {
		x.witnessed[p] = maps.Clone(seen)
	}
}

// wordingID keeps the benchmark's own spelling, or else the one that sorts last (the least capitalised), so that the
// order in which entries are read changes nothing.
func (x *builder) wordingID(spelling string, fromBenchmark bool) uint32 {
	id, seen := x.wordingIDs[text.Fold(spelling)]
	if !seen {
		// A scoring's terms share one allocation, which must not stay alive for one text's sake.
		spelling = strings.Clone(spelling)
		id = uint32(len(x.wordings))
		x.wordingIDs[text.Fold(spelling)] = id
		x.wordings = append(x.wordings, wording{spelling: spelling, plain: text.Plain(spelling), fromBenchmark: fromBenchmark})
		if x.canMerge {
			x.wordings[id].key = keyOf(spelling)
		}
	}
	known := &x.wordings[id]
	if fromBenchmark && !known.fromBenchmark || fromBenchmark == known.fromBenchmark && spelling > known.spelling {
		known.spelling, known.fromBenchmark = strings.Clone(spelling), fromBenchmark
	}
	return id
}

func (x *builder) findingID(wording uint32, class uint16) uint32 {
	place := x.placeOfID(wording, class)
	if *place == 0 {
		x.findings = append(x.findings, finding{wording: wording, previous: x.wordings[wording].last, class: class})
		*place = uint32(len(x.findings))
		x.wordings[wording].last = *place
	}
	return *place - 1
}

func (x *builder) placeOfID(wording uint32, class uint16) *uint32 {
	if lacking := int(wording) + 1 - len(x.findingIDs[class]); lacking > 0 {
		x.findingIDs[class] = append(x.findingIDs[class], make([]uint32, lacking)...)
	}
	return &x.findingIDs[class][wording]
}
