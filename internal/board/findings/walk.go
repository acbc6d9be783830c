package findings

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Seen is one finding of one sample, as it was scored.
type Seen struct {
	benchmark.Finding
	Staple bool

	head uint32
}

// SeenIn is a sample with those of its findings that pass a filter, of which there may be none.
type SeenIn struct {
	Entry    *board.Entry
	Prompt   *benchmark.Prompt
	Sample   string
	Findings []Seen
}

func (x *Index) newWalker(f Filter) *walker {
	g := x.grouped(f.Merged)
	return &walker{grouping: g, passing: g.findingFilter(f), wordingIDs: x.wordingsByFold()}
}

// walk visits a selection's samples, and reads one entry at a time. A sample has each row of the filter's List at most once,
// so the visits add up to the list's counts. The findings are only valid during the call.
func (w *walker) walk(ctx context.Context, s selection, read Reader, visit func(SeenIn) error) error {
	for _, e := range s.entries {
		entry := w.board.Scored[e]
		if entry.Unfit != "" {
			continue
		}
		terms, blocks, err := read(ctx, entry)
		if err != nil {
			return err
		}
		blockOf := map[string]scoring.Block{}
		for _, block := range blocks {
			blockOf[block.Prompt] = block
		}
		for _, p := range s.prompts {
			prompt := &w.board.Benchmark.Prompts[p]
			block, found := blockOf[prompt.ID]
			if !found {
				continue
			}
			samples, err := block.ReadFindings(terms)
			if err != nil {
				return err
			}
			for _, sample := range samples {
				if err := visit(SeenIn{entry, prompt, sample.ID, w.keep(sample.Findings)}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

type walker struct {
	*grouping
	passing    findingFilter
	wordingIDs map[string]uint32
	seen       []Seen
	counted    []uint32
}

func (w *walker) keep(all []benchmark.Finding) []Seen {
	w.seen, w.counted = w.seen[:0], w.counted[:0]
	for _, f := range all {
		class, isFault := w.classOf(f.Kind, f.Dimension)
		if !isFault {
			continue
		}
		id, found := w.lookUp(w.wordingIDs[text.Fold(f.Text)], class)
		head := w.head(id)
		if found && w.passing.passes(id) && !slices.Contains(w.counted, head) {
			w.counted = append(w.counted, head)
			w.seen = append(w.seen, Seen{f, w.staples.has(head), head})
		}
	}
	return w.seen
}
