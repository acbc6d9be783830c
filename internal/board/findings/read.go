package findings

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// entryReader turns one scoring's terms into the index's ids, looking each up only once.
type entryReader struct {
	*builder
	indexed *entryIndex
	terms   scoring.Terms
	// known follows the terms.
	known []knownTerm
	// kinds lists, by the term of a kind, the dimensions that it has come with. They are few, and a map is slower.
	kinds [][]kindOfTerms

	// found is the findings of the block being read, a posting for each sample, and inSample those of the sample.
	found    []posting
	inSample []sampleFinding
}

// knownTerm is a term's wording.
type knownTerm struct {
	key     uint64
	wording uint32
	isKnown bool
	// isUnfolded marks a term that is not its own text.Fold.
	isUnfolded bool
}

type sampleFinding struct {
	key   uint64
	id    uint32
	class uint16
}

// kindOfTerms is what a finding's kind and dimension come to.
type kindOfTerms struct {
	dimension          int
	class              uint16
	isFault, isWitness bool
	// enables has a bit for each kind that it makes possible.
	enables uint
}

func (x *builder) readEntry(ctx context.Context, entry *board.Entry, read Reader) (*entryIndex, error) {
	prompts := len(x.board.Benchmark.Prompts)
	indexed := &entryIndex{postings: make([][]posting, prompts)}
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
	r := &entryReader{
		builder: x, indexed: indexed, terms: terms, known: make([]knownTerm, len(terms)), kinds: make([][]kindOfTerms, len(terms)),
	}
	slices.SortFunc(blocks, func(a, b scoring.Block) int { return strings.Compare(a.Prompt, b.Prompt) })
	for _, block := range blocks {
		if err := cmp.Or(ctx.Err(), r.readBlock(block)); err != nil {
			return nil, err
		}
	}
	r.noteSpellings()
	indexed.witnesses = lists.SortedSet(indexed.witnesses)
	return indexed, nil
}

// noteSpellings notes the entry's own choice of spelling, for each wording that it does not always write folded.
func (r *entryReader) noteSpellings() {
	chosen := map[uint32]string{}
	for _, known := range r.known {
		if known.isUnfolded {
			chosen[known.wording] = ""
		}
	}
	for term, known := range r.known {
		if before, isNoted := chosen[known.wording]; known.isKnown && isNoted {
			chosen[known.wording] = max(before, r.terms[term])
		}
	}
	for wording, text := range chosen {
		r.indexed.spellings = append(r.indexed.spellings, idOf(spelling{wording, text}, r.spellingIDs, &r.spellings))
	}
}

func (r *entryReader) readBlock(block scoring.Block) error {
	prompt, _ := r.board.Benchmark.PromptIndex(block.Prompt)
	r.found = r.found[:0]
	err := block.EachSample(r.terms, func(sample string, findings []scoring.PackedFinding) {
		r.readSample(prompt, findings)
		if !r.board.Benchmark.Restricted {
			r.readComments(prompt, sample, findings)
		}
	})
	r.indexed.postings[prompt] = pack(r.found)
	return err
}

func (r *entryReader) readSample(prompt int, findings []scoring.PackedFinding) {
	r.inSample = r.inSample[:0]
	var enabled uint
	for _, f := range findings {
		kind := r.kindOfFinding(f)
		enabled |= kind.enables
		if kind.isFault {
			r.add(r.findingOf(f.Text, kind.class))
		} else if kind.isWitness {
			seen := witness{int32(prompt), r.terms[f.Dimension], r.terms[f.Text]}
			r.indexed.witnesses = append(r.indexed.witnesses, idOf(seen, r.witnessIDs, &r.witnesses))
		}
	}
	for k := range r.board.Kinds {
		if len(r.board.Kinds[k].Needs) == 0 || enabled&(1<<k) != 0 {
			r.indexed.eligible[k][prompt]++
		}
	}
}

func (r *entryReader) kindOfFinding(f scoring.PackedFinding) kindOfTerms {
	for _, kind := range r.kinds[f.Kind] {
		if kind.dimension == f.Dimension {
			return kind
		}
	}
	id := r.terms[f.Kind]
	kind := kindOfTerms{dimension: f.Dimension, isWitness: id == r.matching.Witness && id != ""}
	// A method also records what went well, under kinds that it does not list. Those have no class.
	kind.class, kind.isFault = r.classOf(id, r.terms[f.Dimension])
	for k, described := range r.board.Kinds {
		if slices.Contains(described.Needs, id) {
			kind.enables |= 1 << k
		}
	}
	r.kinds[f.Kind] = append(r.kinds[f.Kind], kind)
	return kind
}

func (r *entryReader) findingOf(term int, class uint16) sampleFinding {
	known := &r.known[term]
	if !known.isKnown {
		folded := text.Fold(r.terms[term])
		known.wording, known.isUnfolded = r.wordingID(r.terms[term], folded, false), folded != r.terms[term]
		known.key, known.isKnown = r.wordings[known.wording].key, true
	}
	return sampleFinding{known.key, r.findingID(known.wording, class), class}
}

// add counts the sample once for a finding, however many raters gave it, and marks a second wording with the same stems.
func (r *entryReader) add(f sampleFinding) {
	p := firstPosting(f.id) + 1
	for _, earlier := range r.inSample {
		if earlier.key != f.key {
			continue
		}
		if earlier.id == f.id {
			return
		}
		if r.canMerge && earlier.class == f.class {
			p |= repeat
		}
	}
	r.inSample, r.found = append(r.inSample, f), append(r.found, p)
}

func (r *entryReader) readComments(prompt int, sample string, findings []scoring.PackedFinding) {
	var comments []int
	for _, f := range findings {
		if f.Comment != 0 && !slices.Contains(comments, f.Comment) {
			comments = append(comments, f.Comment)
			said := strings.Clone(r.terms[f.Comment])
			r.indexed.comments = append(r.indexed.comments,
				Comment{Sample: strings.Clone(sample), Text: said, prompt: prompt, plain: text.Plain(said)})
		}
	}
}

// pack adds up postings of one sample each. It overwrites them.
func pack(single []posting) []posting {
	slices.Sort(single)
	packed := single[:0]
	for _, p := range single {
		if last := len(packed) - 1; last >= 0 && packed[last]&^maxCount == p&^maxCount && packed[last].count() < maxCount {
			packed[last]++
		} else {
			packed = append(packed, p)
		}
	}
	return slices.Clone(packed)
}
