package cliches

import (
	"context"
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
)

// entryReader takes in one scoring, whose findings name their kinds, dimensions and texts by places in its texts.
type entryReader struct {
	*builder
	texts scoring.Terms
	// spellingOf holds each text's spelling plus one, or 0 until it is looked up.
	spellingOf []uint32
	// These are places in texts, or -1. The last two are set only where the matcher needs a witness.
	dimensions, saidKinds  []int
	witnessKind, shownKind int
}

func (x *builder) readEntry(ctx context.Context, entry *board.Entry, read findings.Reader) error {
	var texts scoring.Terms
	var blocks []scoring.Block
	if entry.Unfit == "" {
		var err error
		if texts, blocks, err = read(ctx, entry); err != nil {
			return err
		}
	}
	blockOf := map[string]scoring.Block{}
	for _, block := range blocks {
		blockOf[block.Prompt] = block
	}
	r := x.newEntryReader(texts)
	for p := range x.board.Benchmark.Prompts {
		if block, found := blockOf[x.board.Benchmark.Prompts[p].ID]; found {
			err := block.EachSample(texts, func(_ string, found []scoring.PackedFinding) { r.readSample(p, found) })
			if err != nil {
				return err
			}
		}
		x.starts = append(x.starts, uint32(len(x.promptOf)))
	}
	return nil
}

func (x *builder) newEntryReader(texts scoring.Terms) *entryReader {
	placeOf := func(text string) int { return slices.Index(texts, text) }
	r := &entryReader{
		builder: x, texts: texts, spellingOf: make([]uint32, len(texts)), witnessKind: -1, shownKind: -1,
		dimensions: lists.Map(x.board.Benchmark.DimensionIDs(), placeOf), saidKinds: lists.Map(x.sides.Said, placeOf),
	}
	if x.matching.Witness != "" {
		r.witnessKind, r.shownKind = placeOf(x.matching.Witness), placeOf(x.sides.Shown)
	}
	return r
}

func (r *entryReader) readSample(prompt int, found []scoring.PackedFinding) {
	sample := uint32(len(r.promptOf))
	r.promptOf = append(r.promptOf, int32(prompt))
	for dimension := range r.dimensions {
		r.said[dimension].startSample()
		if r.matching.Witness != "" {
			r.witnessed[dimension].startSample()
		}
	}
	for _, f := range found {
		isSaid := slices.Contains(r.saidKinds, f.Kind)
		if !isSaid && f.Kind != r.shownKind {
			continue
		}
		dimension, id := slices.Index(r.dimensions, f.Dimension), r.spellingID(f.Text)
		// A reference that is shown counts as if the sample had said it.
		for _, at := range r.vocabulary.matching[id] {
			if r.terms[at].dimension == dimension {
				r.terms[at].addSample(sample)
			}
		}
		spelt := &r.vocabulary.spellings[id]
		if isSaid && (f.Written == 0 || !r.replacer.IsBroad(r.texts[f.Dimension], r.texts[f.Written])) {
			spelt.count++
			r.said[dimension].add(spelt.wording)
		}
		if f.Kind == r.witnessKind {
			r.witnessed[dimension].add(spelt.wording)
		}
	}
}

func (r *entryReader) spellingID(text int) uint32 {
	if r.spellingOf[text] == 0 {
		r.spellingOf[text] = 1 + r.vocabulary.spellingID(r.texts[text])
	}
	return r.spellingOf[text] - 1
}
