package catalog

import (
	"context"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
)

// Index waits for a board's findings to be indexed.
func (s *Snapshot) Index(ctx context.Context, b *board.Board) (*findings.Index, error) {
	return s.indexes.Get(s.workingOn(ctx, b.Revision), s.wordsKeyOf(b), func(ctx context.Context) (*findings.Index, error) {
		turn, err := s.lines.indexing.Enter(ctx)
		if err != nil {
			return nil, err
		}
		defer turn.Leave()
		other, err := s.contentsFor(ctx, b)
		if err != nil {
			return nil, err
		}
		edition := func(entry *board.Entry) string { return s.hiddenKey([]*board.Entry{entry}) }
		return findings.Build(ctx, b, other, findings.Source{Read: s.Findings, Edition: edition})
	})
}

// contentsFor finds what a board's index can start from: the contents of its version's latest, in memory or in the store.
// It is nil where there are none.
func (c *Catalog) contentsFor(ctx context.Context, b *board.Board) (*findings.Contents, error) {
	if b.Revision.ID < 0 || len(b.Scored) == 0 {
		return nil, nil // a private board is indexed by itself
	}
	stored, err := c.store.AnalysesOn(ctx, b.Revision.VersionID, indexPrefix(b))
	if err != nil {
		return nil, err
	}
	var latest wordsKey
	for _, key := range c.indexes.Keys() {
		if key.versionID == b.Revision.VersionID && key.id > latest.id {
			latest = key
		}
	}
	if index, isCached := c.indexes.Peek(latest); isCached && (len(stored) == 0 || latest.id >= stored[0].RevisionID) {
		return &index.Contents, nil
	}
	if len(stored) == 0 {
		return nil, nil
	}
	return c.storedContents(ctx, stored[0])
}

// ReadyIndex is a board's index only where there is no waiting for it.
func (s *Snapshot) ReadyIndex(b *board.Board) (*findings.Index, bool) {
	return s.indexes.Peek(s.wordsKeyOf(b))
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
