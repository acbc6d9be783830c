package catalog

import (
	"context"
	"fmt"

	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
)

// movedKey names one figure of a board at other thresholds. An entry's tallies there are larger than its own, so memory
// holds only the slots of the figures that were asked for.
type movedKey struct {
	revisionKey
	figure method.Key
}

func movedName(entry *board.Entry) string {
	return fmt.Sprintf("%s/%d", scoring.MovedName, entry.ScoringID)
}

// Moved waits for what other thresholds make of one figure of a board. It is nil where there are none to try.
// The work goes on for a caller whose deadline passes. Each scoring of a current revision is worked out once, and stored.
func (c *Catalog) Moved(ctx context.Context, b *board.Board, figure *method.Figure) (board.MovedEntries, error) {
	if _, tried := b.Thresholds(); len(tried) == 0 {
		return nil, nil
	}
	key := movedKey{keyOf(b.Revision), figure.Key()}
	return c.moved.Get(c.workingOn(ctx, b.Revision), key, func(ctx context.Context) (board.MovedEntries, error) {
		slots := lists.Map(figure.Slots, func(slot int) string { return b.Layout.Names()[slot] })
		entries := board.MovedEntries{}
		for _, entry := range lists.Filter(b.Scored, func(entry *board.Entry) bool { return entry.Unfit == "" }) {
			moved, err := c.movedEntry(ctx, b, entry)
			if err != nil {
				return nil, err
			}
			moved.Keep(slots)
			entries[entry.ID] = moved
		}
		return entries, nil
	})
}

func (c *Catalog) movedEntry(ctx context.Context, b *board.Board, entry *board.Entry) (scoring.Moved, error) {
	// Analyses are stored by revision. Under the entry's first, every later revision finds this one too.
	history, err := c.store.EntryHistory(ctx, entry.ID)
	if err != nil {
		return nil, err
	}
	// A private board's id is that of no revision, so nothing is found or stored under it.
	revisionID, name := b.Revision.ID, movedName(entry)
	if len(history) > 0 {
		revisionID = history[0].ID
	}
	stored, err := c.store.Analysis(ctx, revisionID, name)
	if err == nil && stored == nil {
		stored, err = c.retallyOnce(ctx, b, entry, revisionID, name)
	}
	if err != nil {
		return nil, err
	}
	return scoring.DecodeMoved(stored)
}

// retallyOnce takes one entry at a time, so that readers keep a processor. Another caller may have done this one meanwhile.
func (c *Catalog) retallyOnce(ctx context.Context, b *board.Board, entry *board.Entry, revisionID int64, name string) ([]byte, error) {
	turn, err := c.lines.retallying.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer turn.Leave()
	stored, err := c.store.Analysis(ctx, revisionID, name)
	if err != nil || stored != nil {
		return stored, err
	}
	scored := &scoring.Scoring{Tallies: entry.Tallies}
	if scored.Terms, scored.Blocks, err = c.Findings(ctx, entry); err != nil {
		return nil, err
	}
	thresholded, _ := b.Method.(method.Thresholded) // Moved has seen its thresholds
	moved, err := scored.Retally(b.Benchmark, &b.Layout, thresholded)
	if err != nil {
		return nil, err
	}
	if stored, err = moved.Encode(); err != nil {
		return nil, err
	}
	return stored, c.storeFor(ctx, b, func(tx *store.Store) error { return tx.AddAnalysis(ctx, revisionID, name, stored) })
}
