package findings

import (
	"cmp"
	"context"
	"errors"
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

// Source is where an index gets its entries' findings.
type Source struct {
	Read Reader
	// Edition changes whenever Read would give something else for the same scoring, as when a sample has been hidden.
	Edition func(*board.Entry) string
}

type builder struct {
	*Index
	wordingIDs map[string]uint32
	// findingIDs holds, per class and wording, a finding's id plus one. It is quicker than lookUp, but too large to keep.
	findingIDs  [][]uint32
	spellingIDs map[spelling]uint32
	witnessIDs  map[witness]uint32
	canMerge    bool
	matching    method.Matching
}

// Build indexes a board. It reads only the entries that are not in the contents of another index of the same version, which
// may be nil. Nothing is left of the entries that are there but not on this board.
func Build(ctx context.Context, b *board.Board, other *Contents, source Source) (*Index, error) {
	x := &builder{Index: &Index{board: b, dimensions: slices.Concat([]string{benchmark.All}, b.Benchmark.DimensionIDs())}}
	if worded, isWorded := b.Method.(method.Worded); isWorded {
		x.canMerge, x.matching = true, worded.Matching()
	}
	wanted := lists.Map(b.Scored, func(entry *board.Entry) entryKey { return entryKey{entry.ScoringID, source.Edition(entry)} })
	if other != nil {
		x.Contents = other.only(wanted)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	x.lookThroughContents(len(x.entries) < len(wanted) || KeepsEarlierChances(b))
	if err := x.addEntries(ctx, wanted, source.Read); err != nil {
		return nil, err
	}
	chances, references := x.askChances()
	if len(x.findings) > maxFindings {
		return nil, errors.New("the board has too many distinct findings to index")
	}
	x.findings, x.wordings = slices.Clone(x.findings), slices.Clone(x.wordings)
	x.findingIDs, x.spellingIDs, x.witnessIDs = nil, nil, nil
	x.packWordings()
	return x.Index, x.group(ctx, chances, references)
}

// lookThroughContents makes the tables that find what the index has already. Where no entry is to be read, mostly just the
// benchmark's own wordings are looked up, and they are few.
func (x *builder) lookThroughContents(needsAllWordings bool) {
	x.wordingIDs, x.findingIDs = map[string]uint32{}, make([][]uint32, x.classes())
	if needsAllWordings {
		x.wordingIDs = x.wordingsByFold()
	}
	for id, w := range x.wordings {
		if w.fromBenchmark {
			x.wordingIDs[text.Fold(w.spelling)] = uint32(id)
		}
	}
	for id, f := range x.findings {
		*x.placeOfID(f.wording, f.class) = uint32(id) + 1
	}
	x.spellingIDs, x.witnessIDs = idsOf(x.spellings), idsOf(x.witnesses)
}

// addEntries reads those that are lacking, the oldest first, and puts all in the board's order.
func (x *builder) addEntries(ctx context.Context, wanted []entryKey, read Reader) error {
	known, witnesses := map[entryKey]*entryIndex{}, len(x.witnesses)
	for _, entry := range x.entries {
		known[entry.key] = entry
	}
	byAge := func(a, b entryKey) int { return cmp.Compare(a.scoringID, b.scoringID) }
	for _, key := range slices.SortedFunc(slices.Values(wanted), byAge) {
		if known[key] != nil {
			continue
		}
		indexed, err := x.readEntry(ctx, x.board.Scored[slices.Index(wanted, key)], read)
		if err != nil {
			return err
		}
		indexed.key, known[key] = key, indexed
	}
	x.entries = lists.Map(wanted, func(key entryKey) *entryIndex { return known[key] })
	// A new witness is a new reference, which any wording may match.
	if len(x.witnesses) > witnesses {
		for w := range x.wordings {
			x.wordings[w].matchesNothing = false
		}
	}
	return nil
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
func (x *builder) group(ctx context.Context, chances []promptChances, references []reference) error {
	matched, named, err := x.matches(ctx, references)
	if err != nil {
		return err
	}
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
	return nil
}

// wordingID keeps the benchmark's own spelling, or else the one that sorts last (the least capitalised), so that the
// order in which entries are read changes nothing.
func (x *builder) wordingID(spelling, folded string, fromBenchmark bool) uint32 {
	id, seen := x.wordingIDs[folded]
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
