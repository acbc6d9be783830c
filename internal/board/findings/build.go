package findings

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Reader reads an entry's packed findings.
type Reader func(ctx context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error)

type builder struct {
	*Index
	wordingIDs map[string]uint32
	findingIDs map[finding]uint32
}

// Build indexes a board. Where an earlier index of the same version holds only entries that are still there,
// just the new ones are read. It may be nil.
func Build(ctx context.Context, b *board.Board, earlier *Index, read Reader) (*Index, error) {
	x := &builder{
		Index:      &Index{board: b, dimensions: slices.Concat([]string{benchmark.All}, b.Benchmark.DimensionIDs())},
		wordingIDs: map[string]uint32{}, findingIDs: map[finding]uint32{},
	}
	known := map[int64]*entryIndex{}
	if earlier != nil && earlier.canGrowInto(b) {
		x.continueFrom(earlier)
		for _, entry := range earlier.entries {
			known[entry.scoringID] = entry
		}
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
	x.addChances()
	if len(x.findings) > maxFindings {
		return nil, errors.New("the board has too many distinct findings to index")
	}
	x.findings, x.wordings = slices.Clone(x.findings), slices.Clone(x.wordings)
	x.wordingIDs, x.findingIDs = nil, nil
	x.summarise()
	return x.Index, nil
}

func (x *Index) summarise() {
	everything := x.selection(Filter{})
	x.totals = x.count(everything)
	x.buckets = make([]uint16, len(x.findings))
	x.entryCounts = make([]uint16, len(x.findings))
	x.exceptionIDs = make([]uint32, len(x.findings))
	for id, f := range x.findings {
		x.buckets[id] = 1 + f.class
	}
	lastSeenIn := make([]uint16, len(x.findings))
	for e, entry := range x.entries {
		for _, postings := range entry.postings {
			for _, p := range postings {
				if lastSeenIn[p.id()] != uint16(e+1) {
					lastSeenIn[p.id()] = uint16(e + 1)
					x.entryCounts[p.id()]++
				}
			}
		}
	}
	for _, chances := range x.chances {
		for _, id := range slices.Concat(chances.listed, chances.excluded) {
			if x.exceptionIDs[id] == 0 {
				x.exceptions++
				x.exceptionIDs[id] = x.exceptions
			}
		}
	}
	x.countries = x.byCountry(x.eligible(everything))
}

func (x *Index) canGrowInto(b *board.Board) bool {
	return x.board.Revision.VersionID == b.Revision.VersionID && !slices.ContainsFunc(x.entries, func(indexed *entryIndex) bool {
		return !slices.ContainsFunc(b.Scored, func(entry *board.Entry) bool { return entry.ScoringID == indexed.scoringID })
	})
}

func (x *builder) continueFrom(earlier *Index) {
	x.findings, x.wordings = slices.Clone(earlier.findings), slices.Clone(earlier.wordings)
	for id, t := range x.wordings {
		x.wordingIDs[text.Fold(t.spelling)] = uint32(id)
	}
	for id, f := range x.findings {
		x.findingIDs[f] = uint32(id)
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
		x.wordings = append(x.wordings, wording{spelling, text.Plain(spelling), fromBenchmark})
	}
	known := &x.wordings[id]
	if fromBenchmark && !known.fromBenchmark || fromBenchmark == known.fromBenchmark && spelling > known.spelling {
		known.spelling, known.fromBenchmark = strings.Clone(spelling), fromBenchmark
	}
	return id
}

func (x *builder) findingID(f finding) uint32 {
	id, seen := x.findingIDs[f]
	if !seen {
		id = uint32(len(x.findings))
		x.findingIDs[f] = id
		x.findings = append(x.findings, f)
	}
	return id
}

// entryReader turns one scoring's terms into the index's ids, looking each up only once.
type entryReader struct {
	*builder
	terms scoring.Terms
	// termWordings holds each term's wording id plus one, or 0 until it is looked up.
	termWordings []uint32
	kinds        map[[2]int]kindOfTerms
}

// kindOfTerms is what a finding's kind and dimension come to.
type kindOfTerms struct {
	class   uint16
	isFault bool
	// enables has a bit for each kind that it makes possible.
	enables uint
}

func (x *builder) readEntry(ctx context.Context, entry *board.Entry, read Reader) (*entryIndex, error) {
	prompts := len(x.board.Benchmark.Prompts)
	indexed := &entryIndex{
		scoringID: entry.ScoringID, postings: make([][]posting, prompts),
		occurrences: make([]int32, prompts*(1+x.classes())),
	}
	for range x.board.Kinds {
		indexed.eligible = append(indexed.eligible, make([]int32, prompts))
	}
	if entry.Unfit != "" || len(x.board.Kinds) == 0 {
		return indexed, nil
	}
	terms, blocks, err := read(ctx, entry)
	if err != nil {
		return nil, err
	}
	r := &entryReader{builder: x, terms: terms, termWordings: make([]uint32, len(terms)), kinds: map[[2]int]kindOfTerms{}}
	slices.SortFunc(blocks, func(a, b scoring.Block) int { return strings.Compare(a.Prompt, b.Prompt) })
	for _, block := range blocks {
		if err := r.readBlock(block, indexed); err != nil {
			return nil, err
		}
	}
	return indexed, nil
}

func (r *entryReader) kindOfFinding(f scoring.PackedFinding) kindOfTerms {
	kind, seen := r.kinds[[2]int{f.Kind, f.Dimension}]
	if !seen {
		// A method also records what went well, under kinds that it does not list. Those have no class.
		kind.class, kind.isFault = r.classOf(r.terms[f.Kind], r.terms[f.Dimension])
		for k, described := range r.board.Kinds {
			if slices.Contains(described.Needs, r.terms[f.Kind]) {
				kind.enables |= 1 << k
			}
		}
		r.kinds[[2]int{f.Kind, f.Dimension}] = kind
	}
	return kind
}

func (r *entryReader) readBlock(block scoring.Block, indexed *entryIndex) error {
	prompt, _ := r.board.Benchmark.PromptIndex(block.Prompt)
	var ids []uint32
	err := block.EachSample(r.terms, func(sample string, findings []scoring.PackedFinding) {
		start, enabled := len(ids), uint(0)
		var comments []int
		for _, f := range findings {
			kind := r.kindOfFinding(f)
			enabled |= kind.enables
			if kind.isFault {
				if r.termWordings[f.Text] == 0 {
					r.termWordings[f.Text] = 1 + r.wordingID(r.terms[f.Text], false)
				}
				ids = append(ids, r.findingID(finding{r.termWordings[f.Text] - 1, kind.class}))
			}
			if f.Comment != 0 && !r.board.Benchmark.Restricted && !slices.Contains(comments, f.Comment) {
				comments = append(comments, f.Comment)
				said := strings.Clone(r.terms[f.Comment])
				indexed.comments = append(indexed.comments,
					Comment{Sample: strings.Clone(sample), Text: said, prompt: prompt, plain: text.Plain(said)})
			}
		}
		// A sample counts once for a finding, however many raters gave it.
		slices.Sort(ids[start:])
		ids = ids[:start+len(slices.Compact(ids[start:]))]
		for k, kind := range r.board.Kinds {
			if len(kind.Needs) == 0 || enabled&(1<<k) != 0 {
				indexed.eligible[k][prompt]++
			}
		}
	})
	for _, id := range ids {
		indexed.occurrences[prompt*(1+r.classes())+1+int(r.findings[id].class)]++
	}
	indexed.postings[prompt] = pack(ids)
	return err
}

func pack(ids []uint32) []posting {
	slices.Sort(ids)
	postings := make([]posting, 0, len(ids))
	for _, id := range ids {
		if last := len(postings) - 1; last >= 0 && postings[last].id() == id && postings[last].count() < maxCount {
			postings[last]++
		} else {
			postings = append(postings, posting(id<<countBits|1))
		}
	}
	return slices.Clone(postings)
}
