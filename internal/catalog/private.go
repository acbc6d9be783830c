package catalog

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
)

// Private is a scored submission. It is on no revision, so whoever asks for it must have checked the reader's right.
type Private struct {
	Entry *board.Entry
	// Alone is a board of just this entry, and Rivals the latest public board of the version that it was scored on.
	Alone, Rivals *board.Board
}

// Private reads a submission's entry.
func (s *Snapshot) Private(ctx context.Context, sub benchmark.Submission) (*Private, error) {
	revision, found := s.histories[sub.BenchmarkID].Latest(func(r benchmark.Revision) bool { return r.VersionID == sub.VersionID })
	if !found || sub.EntryID == "" {
		return nil, benchmark.Errorf(benchmark.NotFound, "this submission has no scores; its own page says why")
	}
	rivals, err := s.BoardAt(ctx, revision)
	if err != nil {
		return nil, err
	}
	var stored store.BoardEntry
	if stored.Entry, err = s.store.Entry(ctx, sub.EntryID); err != nil {
		return nil, err
	}
	if stored.ScoringID, err = s.store.FirstScoring(ctx, sub.EntryID); err != nil {
		return nil, err
	}
	entry, err := s.entry(ctx, stored)
	if err != nil {
		return nil, err
	}
	// No revision has a negative id, so the caches keep the two kinds of board apart.
	revision.ID = -stored.ScoringID
	return &Private{Entry: entry, Alone: board.New(rivals.Frame, revision, []*board.Entry{entry}), Rivals: rivals}, nil
}

// Joined is the board as it would be with the entry on it.
func (p *Private) Joined() *board.Board {
	if p.Rivals.Entry(p.Entry.ID) != nil {
		return p.Rivals
	}
	return board.New(p.Rivals.Frame, p.Rivals.Revision, append([]*board.Entry{p.Entry}, p.Rivals.Entries()...))
}

// Measures reads the measures of all of an entry's samples.
func (c *Catalog) Measures(ctx context.Context, entry *board.Entry) ([]scoring.Block, error) {
	return c.store.Blocks(ctx, entry.ScoringID, store.Measures)
}
