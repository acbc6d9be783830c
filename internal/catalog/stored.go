package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/cache"
	"cultureboard/internal/store"
)

// What takes seconds to work out is stored, for other replicas and later starts. That is done only for current revisions,
// and is deleted once they are old, so it takes the same room however many revisions there are and whoever asks for them.

// storeFor stores something that was worked out from a board, unless the board is no longer current or has lost an entry.
func (c *Catalog) storeFor(ctx context.Context, b *board.Board, add func(tx *store.Store) error) error {
	if c.rankOf(keyOf(b.Revision)) != cache.Current {
		return nil
	}
	return c.store.IfRevisionHas(ctx, b.Revision.ID, len(b.Entries()), add)
}

// indexPrefix starts the name of each stored index that this program can use. A new formula may match texts in another way.
func indexPrefix(b *board.Board) string {
	return fmt.Sprintf("findings/%d/%d/", findings.Format, b.Formula)
}

func (s *Snapshot) storedIndexKey(b *board.Board) store.AnalysisKey {
	return store.AnalysisKey{RevisionID: b.Revision.ID, Name: indexPrefix(b) + s.hiddenKey(b.Scored)}
}

// storedContents is nil where they have just been deleted, or are damaged. Damaged ones make way for the next to be stored.
func (c *Catalog) storedContents(ctx context.Context, key store.AnalysisKey) (*findings.Contents, error) {
	stored, err := c.store.LongAnalysis(ctx, key)
	if err != nil || stored == nil {
		return nil, err
	}
	contents, err := findings.DecodeContents(ctx, stored)
	if errors.Is(err, findings.ErrDamaged) {
		return nil, c.store.DeleteAnalysis(ctx, key)
	}
	return contents, err
}

// storeIndex stores the contents of a board's index, unless they are there.
func (s *Snapshot) storeIndex(ctx context.Context, b *board.Board) error {
	key := s.storedIndexKey(b)
	stored, err := s.store.AnalysesOn(ctx, b.Revision.VersionID, indexPrefix(b))
	if err != nil || len(b.Scored) == 0 || slices.Contains(stored, key) {
		return err
	}
	index, err := s.Index(ctx, b)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := index.Encode(ctx, &encoded); err != nil {
		return err
	}
	return s.storeFor(ctx, b, func(tx *store.Store) error { return tx.SetLongAnalysis(ctx, key, encoded.Bytes()) })
}

// tidyStored stores the current boards' indexes, and deletes whatever none of those boards needs.
func tidyStored(ctx context.Context, s *Snapshot, boards []*board.Board) error {
	needed, neededAnywhere := map[store.AnalysisKey]bool{}, map[string]bool{}
	for _, b := range boards {
		if err := s.storeIndex(ctx, b); err != nil {
			return err
		}
		needed[s.storedIndexKey(b)] = true
		needed[store.AnalysisKey{RevisionID: b.Revision.ID, Name: validity.Name}] = true
		for _, entry := range b.Scored {
			neededAnywhere[movedName(entry)] = true
		}
	}
	return s.store.KeepAnalyses(ctx, s.Generation, func(key store.AnalysisKey) bool { return needed[key] || neededAnywhere[key.Name] })
}
