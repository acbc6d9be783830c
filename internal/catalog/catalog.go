// Package catalog reads boards and entries from the store. It also holds Sample, which is a sample as readers may see it.
//
// A request starts with a Snapshot: the revisions and the hidden parts that are public at one moment. Every public change
// raises the store's generation, so taking a snapshot costs one small query, and the rest is read again only when that
// number has moved. What is costly is cached within bounds: frames by version, tallies, terms and pictures by scoring, and
// boards, indexes of findings and of clichés, and validity analyses by revision. Versions, scorings and revisions never change,
// so no cache is ever out of date; a new snapshot only names other ids. Hiding can change, so it is applied each time
// a sample is read.
package catalog

import (
	"context"
	"sync"
	"sync/atomic"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/cache"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
)

// Catalog is the public side of a store.
type Catalog struct {
	store *store.Store

	// refreshes counts the times that the database was asked for its state; snapshot and failure are the last answer.
	refreshes  atomic.Int64
	refreshing sync.Mutex
	snapshot   *Snapshot
	failure    error

	frames   *cache.Cache[int64, *board.Frame]
	entries  *cache.Cache[int64, *board.Entry]
	boards   *cache.Cache[int64, *board.Board]
	indexes  *cache.Cache[int64, *findings.Index]
	cliches  *cache.Cache[int64, *cliches.Index]
	terms    *cache.Cache[int64, scoring.Terms]
	analyses *cache.Cache[int64, *validity.Analysis]
	pictured *cache.Cache[int64, picturedByPrompt]

	departures *cache.Cache[departuresKey, []Departure]

	analysing, indexing, findingCliches sync.Mutex
	// lastIndexed holds, per version, the revision whose index the next one can start from.
	lastIndexed map[int64]int64
	thresholds  *thresholds
}

// New reads from a store.
func New(s *store.Store) *Catalog {
	const maxFrames, maxBoards, maxTallyBytes, maxIndexBytes, maxTerms = 32, 64, 64 << 20, 160 << 20, 500_000
	const maxPicturedBytes, maxClicheBytes = 48 << 20, 64 << 20
	return &Catalog{
		store:       s,
		thresholds:  newThresholds(),
		pictured:    cache.New[int64](maxPicturedBytes, picturedByPrompt.size),
		frames:      cache.New[int64, *board.Frame](maxFrames, nil),
		lastIndexed: map[int64]int64{},
		indexes:     cache.New[int64](maxIndexBytes, (*findings.Index).Size),
		cliches:     cache.New[int64](maxClicheBytes, (*cliches.Index).Size),
		terms:       cache.New[int64](maxTerms, func(terms scoring.Terms) int { return len(terms) }),
		analyses:    cache.New[int64, *validity.Analysis](maxBoards, nil),
		boards:      cache.New[int64, *board.Board](maxBoards, nil),
		departures:  cache.New[departuresKey, []Departure](maxBoards, nil),
		entries: cache.New[int64](maxTallyBytes, func(entry *board.Entry) int {
			const bytesPerValue, overhead = 8, 4096
			return overhead + bytesPerValue*len(entry.Tallies)*len(entry.Tallies[scoring.Covered])
		}),
	}
}

// forget drops all that is cached, and keeps what is being made from being cached. It is for a purge, which is the one
// thing that changes a revision.
func (c *Catalog) forget() {
	c.frames.Clear()
	c.entries.Clear()
	c.boards.Clear()
	c.indexes.Clear()
	c.cliches.Clear()
	c.terms.Clear()
	c.analyses.Clear()
	c.pictured.Clear()
	c.departures.Clear()
	c.thresholds.moved.Clear()
}

// BoardAt is the board of one revision.
func (c *Catalog) BoardAt(ctx context.Context, revision benchmark.Revision) (*board.Board, error) {
	return c.boards.Get(ctx, revision.ID, func(ctx context.Context) (*board.Board, error) {
		frame, err := c.frame(ctx, revision.VersionID)
		if err != nil {
			return nil, err
		}
		listed, err := c.store.BoardEntries(ctx, revision.ID)
		if err != nil {
			return nil, err
		}
		entries := make([]*board.Entry, len(listed))
		for i, stored := range listed {
			if entries[i], err = c.entry(ctx, frame, stored); err != nil {
				return nil, err
			}
		}
		return board.New(frame, revision, entries), nil
	})
}

func (c *Catalog) frame(ctx context.Context, versionID int64) (*board.Frame, error) {
	return c.frames.Get(ctx, versionID, func(ctx context.Context) (*board.Frame, error) {
		version, err := c.store.Version(ctx, versionID)
		if err != nil {
			return nil, err
		}
		return board.NewFrame(version)
	})
}
