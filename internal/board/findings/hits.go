package findings

import (
	"context"
	"errors"
	"iter"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
)

// HitQuery asks for the samples behind a list's counts.
type HitQuery struct {
	Filter
	// Only, which may be nil, is the one finding to keep, whatever the Filter says of findings.
	Only *Finding
	// WithAgainst adds the list's findings in the samples of its other side.
	WithAgainst bool
}

// Hit is one sample having one of a list's findings.
type Hit struct {
	Entry  *board.Entry
	Prompt *benchmark.Prompt
	Sample string
	Seen
	// Listed is the finding's text in the list, where Seen has the sample's own wording.
	Listed string
	// Side is nil for the list's own samples.
	Side *Side
	// Chances is the finding's on this side, and EntryChances those of them that are this entry's.
	Chances, EntryChances int
	// ChancesAgainst is its chances on the list's other side, where it may have no hit. It is nil if there is no such side.
	ChancesAgainst *int
}

var errEnough = errors.New("no more hits are wanted")

// Hits goes through the list's own samples and then those of its other side, and ends at the first error.
func (x *Index) Hits(ctx context.Context, q HitQuery, read Reader) iter.Seq2[Hit, error] {
	return func(yield func(Hit, error) bool) {
		h := x.newHitWalker(q)
		err := h.walkSide(ctx, nil, read, yield)
		if err == nil && q.WithAgainst && h.against != nil {
			err = h.walkSide(ctx, h.against, read, yield)
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(Hit{}, err)
		}
	}
}

type hitWalker struct {
	*walker
	own            selection
	isListed       func(head uint32) bool
	against        *Side
	chancesAgainst denominators
}

func (x *Index) newHitWalker(q HitQuery) *hitWalker {
	f := q.Filter
	if q.Only != nil {
		f = Filter{Filter: f.Filter, Entry: f.Entry, Prompt: f.Prompt, Merged: f.Merged}
	}
	h := &hitWalker{walker: x.newWalker(f), own: x.selection(f), against: x.otherSide(f)}
	counts := h.count(h.own)
	h.isListed = func(head uint32) bool {
		if q.Only != nil {
			return head == h.head(q.Only.id)
		}
		return counts[head] > 0
	}
	if h.against != nil {
		h.chancesAgainst = h.denominators(selection{h.own.entries, x.board.Prompts(h.against.Filter)})
	}
	return h
}

func (h *hitWalker) walkSide(ctx context.Context, side *Side, read Reader, yield func(Hit, error) bool) error {
	prompts := h.own.prompts
	if side != nil {
		prompts = h.board.Prompts(side.Filter)
	}
	prompts = slices.Sorted(slices.Values(prompts))
	chances := h.denominators(selection{h.own.entries, prompts})
	for _, e := range h.own.entries {
		ofEntry := selection{[]int{e}, prompts}
		entryChances := h.denominators(ofEntry)
		err := h.walk(ctx, ofEntry, read, func(sample SeenIn) error {
			for _, seen := range sample.Findings {
				if !h.isListed(seen.head) {
					continue
				}
				hit := Hit{
					Entry: sample.Entry, Prompt: sample.Prompt, Sample: sample.Sample, Seen: seen, Listed: h.spelling(seen.head),
					Side: side, Chances: chances.of(seen.head), EntryChances: entryChances.of(seen.head),
				}
				if h.against != nil {
					hit.ChancesAgainst = new(h.chancesAgainst.of(seen.head))
				}
				if !yield(hit, nil) {
					return errEnough
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
