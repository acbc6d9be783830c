package catalog

import (
	"context"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
)

// Index waits for a board's findings to be indexed.
func (c *Catalog) Index(ctx context.Context, b *board.Board) (*findings.Index, error) {
	return c.indexes.Get(ctx, b.Revision.ID, func(ctx context.Context) (*findings.Index, error) {
		// One at a time, so that a crawler walking old revisions cannot fill the memory with half-built ones.
		c.indexing.Lock()
		defer c.indexing.Unlock()
		earlier, _ := c.indexes.Peek(c.lastIndexed[b.Revision.VersionID])
		c.lastIndexed[b.Revision.VersionID] = max(b.Revision.ID, c.lastIndexed[b.Revision.VersionID])
		if b.Revision.ID < 0 {
			earlier = nil // a private board is indexed by itself
		}
		return findings.Build(ctx, b, earlier, c.Findings)
	})
}

// ReadyIndex is a board's index only where there is no waiting for it.
func (c *Catalog) ReadyIndex(b *board.Board) (*findings.Index, bool) {
	return c.indexes.Peek(b.Revision.ID)
}

// Findings reads all of an entry's packed findings.
func (c *Catalog) Findings(ctx context.Context, entry *board.Entry) (scoring.Terms, []scoring.Block, error) {
	terms, err := c.store.Terms(ctx, entry.ScoringID)
	if err != nil {
		return nil, nil, err
	}
	blocks, err := c.store.Blocks(ctx, entry.ScoringID, store.Findings)
	return terms, blocks, err
}
