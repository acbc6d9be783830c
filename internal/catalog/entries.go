package catalog

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

func (c *Catalog) entry(ctx context.Context, frame *board.Frame, stored store.BoardEntry) (*board.Entry, error) {
	return c.entries.Get(ctx, stored.ScoringID, func(ctx context.Context) (entry *board.Entry, err error) {
		entry = &board.Entry{Entry: stored.Entry, ScoringID: stored.ScoringID}
		if stored.IsReported() {
			entry.Scores, err = c.store.Scores(ctx, stored.ScoringID)
			return entry, err
		}
		scored, err := c.store.Tallies(ctx, stored.ScoringID)
		if err != nil {
			return nil, err
		}
		entry.Unfit, entry.Tallies, entry.Raters = scored.Unfit, scored.Tallies, scored.Raters
		entry.HasComments, err = c.hasComments(ctx, frame, entry)
		return entry, err
	})
}

// PublishedEntry is an entry on a board, and the revisions on which it has stood.
type PublishedEntry struct {
	Board   *board.Board
	Entry   *board.Entry
	History benchmark.History
}

// BenchmarkOf is the id of an entry's benchmark, or "" where that cannot be told. Entry then says why.
func (c *Catalog) BenchmarkOf(ctx context.Context, entryID string) string {
	if !benchmark.IsID(entryID) {
		return ""
	}
	entry, _ := c.store.Entry(ctx, entryID)
	return entry.BenchmarkID
}

// Entry finds a published entry: on the pinned board, or else on the last default one that had it.
func (s *Snapshot) Entry(ctx context.Context, id string, pin Pin) (PublishedEntry, error) {
	unknown := benchmark.Errorf(benchmark.NotFound, "there is no entry %s; the leaderboards list all that there are", text.Quote(id))
	if !benchmark.IsID(id) {
		return PublishedEntry{}, unknown
	}
	if err := s.RefusePurged(id); err != nil {
		return PublishedEntry{}, err
	}
	history, err := s.store.EntryHistory(ctx, id)
	if err != nil {
		return PublishedEntry{}, err
	}
	// The store may be a moment ahead of this snapshot.
	history = slices.DeleteFunc(history, func(r benchmark.Revision) bool { return r.Number > len(s.histories[r.BenchmarkID]) })
	// Only the snapshot's own revisions know of purges.
	for i, revision := range history {
		history[i] = s.histories[revision.BenchmarkID][revision.Number-1]
	}
	revision := history.Head()
	if revision.ID == 0 {
		return PublishedEntry{}, unknown
	}
	if pin != (Pin{}) {
		if revision, err = pin.find(s.histories[revision.BenchmarkID]); err != nil {
			return PublishedEntry{}, err
		}
	}
	b, err := s.BoardAt(ctx, revision)
	if err != nil {
		return PublishedEntry{}, err
	}
	entry := b.Entry(id)
	if entry == nil {
		return PublishedEntry{}, benchmark.Errorf(benchmark.NotFound,
			"entry %s is not on revision %d (version %s); it stands on revisions from %d to %d",
			id, revision.Number, revision.Version, history[0].Number, history[len(history)-1].Number)
	}
	return PublishedEntry{Board: b, Entry: entry, History: history}, nil
}
