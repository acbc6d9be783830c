package catalog

import (
	"context"
	"fmt"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/cache"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
)

// Private is a scored submission. It may be on no revision, so whoever asks for it must have checked the reader's right.
type Private struct {
	Entry *board.Entry
	// Alone is a board of just this entry. Rivals is the last default board that had it or, if none has, the latest public
	// board of the version that it was sent for.
	Alone, Rivals *board.Board
}

// Private reads a submission's entry.
func (s *Snapshot) Private(ctx context.Context, sub benchmark.Submission) (*Private, error) {
	revision, found := s.histories[sub.BenchmarkID].Latest(func(r benchmark.Revision) bool { return r.VersionID == sub.VersionID })
	if !found || sub.EntryID == "" {
		return nil, benchmark.Errorf(benchmark.NotFound, "this submission has no scores; its own page says why")
	}
	published, err := s.Entry(ctx, sub.EntryID, Pin{})
	if benchmark.CodeOf(err) == benchmark.NotFound {
		return s.unpublished(ctx, sub.EntryID, revision)
	} else if err != nil {
		return nil, err
	}
	return newPrivate(published.Entry, published.Board.Revision.Formula, published.Board), nil
}

// unpublished takes the entry's scoring by the revision's formula where it has one, and otherwise that by the newest.
func (s *Snapshot) unpublished(ctx context.Context, entryID string, revision benchmark.Revision) (*Private, error) {
	rivals, err := s.BoardAt(ctx, revision)
	if err != nil {
		return nil, err
	}
	scorings, err := s.store.Scorings(ctx, entryID, revision.VersionID)
	if err != nil {
		return nil, err
	}
	if len(scorings) == 0 {
		return nil, benchmark.Errorf(benchmark.NotFound, "this submission no longer exists")
	}
	chosen := scorings[max(0, slices.IndexFunc(scorings, func(key store.ScoringKey) bool { return key.Formula == revision.Formula }))]
	stored := store.BoardEntry{ScoringID: chosen.ID}
	if stored.Entry, err = s.store.Entry(ctx, entryID); err != nil {
		return nil, err
	}
	entry, err := s.entry(cache.WithRank(ctx, cache.Private), rivals.Frame, stored)
	if err != nil {
		return nil, err
	}
	return newPrivate(entry, chosen.Formula, rivals), nil
}

func newPrivate(entry *board.Entry, formula int, rivals *board.Board) *Private {
	own := rivals.Revision
	// No revision has a negative id, so the caches keep the two kinds of board apart.
	own.ID, own.Formula = -entry.ScoringID, formula
	return &Private{Entry: entry, Alone: board.New(rivals.Frame, own, []*board.Entry{entry}), Rivals: rivals}
}

// Table is the board as it is, or would be, with the entry on it. Where the entry and its rivals were scored by different
// formulas, it holds the entry alone, with no rank.
func (p *Private) Table(query board.Query, intervals board.Intervals) *board.Table {
	if p.Rivals.Entry(p.Entry.ID) != nil {
		return p.Rivals.Table(query, intervals)
	}
	if p.Comparable() {
		return board.New(p.Rivals.Frame, p.Rivals.Revision, append([]*board.Entry{p.Entry}, p.Rivals.Entries()...)).Table(query, intervals)
	}
	table := p.Alone.Table(query, intervals)
	row := table.Row(p.Entry.ID)
	row.Rank, row.RankBest, row.RankWorst = 0, 0, 0
	row.Unranked = fmt.Sprintf("It was scored by formula %d and the board by formula %d, so their figures cannot be compared.",
		p.Alone.Revision.Formula, p.Rivals.Revision.Formula)
	table.Ranked, table.Unranked = nil, []*board.Row{row}
	return table
}

// Comparable reports whether the entry and its rivals were scored by the same formula.
func (p *Private) Comparable() bool {
	return len(p.Rivals.Scored) == 0 || p.Alone.Revision.Formula == p.Rivals.Revision.Formula
}

// Measures reads the measures of all of an entry's samples.
func (c *Catalog) Measures(ctx context.Context, entry *board.Entry) ([]scoring.Block, error) {
	return c.store.Blocks(ctx, entry.ScoringID, store.Measures)
}
