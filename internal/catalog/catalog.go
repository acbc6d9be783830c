// Package catalog reads boards and entries from the store. It also holds Sample, which is a sample as readers may see it.
//
// A request starts with a Snapshot: the revisions and the hidden parts that are public at one moment. Every public change
// raises the store's generation, so taking a snapshot costs one small query, and the rest is read again only when that
// number has moved. What is costly is cached, all within one budget of bytes: frames by version, tallies, terms and pictures by
// scoring, and boards, indexes of findings and of clichés, and validity analyses by revision. Versions and scorings never change,
// and revisions only by a purge, so a new snapshot mostly just names other ids. Hiding is applied each time a sample is read, and
// is in the key of what is made from samples' words.
//
// Current revisions, old ones and private boards each have their own share of that budget and their own lines for the work
// that takes seconds. Work that nobody waits for any more is cancelled.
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

	// latest is the newest snapshot, for those who must not wait for the database.
	latest atomic.Pointer[Snapshot]

	cacheBytes int
	frames     *cache.Cache[int64, *board.Frame]
	entries    *cache.Cache[int64, *board.Entry]
	terms      *cache.Cache[int64, scoring.Terms]
	pictured   *cache.Cache[int64, picturedByPrompt]
	raters     *cache.Cache[string, map[string]int]
	boards     *cache.Cache[revisionKey, *board.Board]
	indexes    *cache.Cache[wordsKey, *findings.Index]
	cliches    *cache.Cache[wordsKey, *cliches.Index]
	analyses   *cache.Cache[revisionKey, *validity.Analysis]
	moved      *cache.Cache[movedKey, board.MovedEntries]
	departures *cache.Cache[departuresKey, []Departure]

	lines lines
}

// New reads from a store, with a cache of DefaultCacheBytes.
func New(s *store.Store) *Catalog { return NewWithCache(s, DefaultCacheBytes) }

// NewWithCache takes the size of the cache, which includes the share for replies.
func NewWithCache(s *store.Store, cacheBytes int) *Catalog {
	budget := newBudget(cacheBytes)
	return &Catalog{
		store: s, cacheBytes: cacheBytes, lines: newLines(),
		frames:     cache.New[int64](budget, (*board.Frame).Size),
		entries:    cache.New[int64](budget, entrySize),
		terms:      cache.New[int64](newTermsBudget(cacheBytes), termsSize),
		pictured:   cache.New[int64](budget, func(p picturedByPrompt) int { return overhead + p.size() }),
		raters:     cache.New[string](budget, ratersSize),
		boards:     cache.New[revisionKey](budget, (*board.Board).Size),
		indexes:    cache.New[wordsKey](budget, (*findings.Index).Size),
		cliches:    cache.New[wordsKey](budget, (*cliches.Index).Size),
		analyses:   cache.New[revisionKey](budget, (*validity.Analysis).Size),
		moved:      cache.New[movedKey](budget, movedSize),
		departures: cache.New[departuresKey](budget, departuresSize),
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
	c.moved.Clear()
	c.raters.Clear()
}

// BoardAt is the board of one revision.
func (c *Catalog) BoardAt(ctx context.Context, revision benchmark.Revision) (*board.Board, error) {
	ctx = c.workingOn(ctx, revision)
	// A board holds on to its frame, which must therefore count as used for as long as the board does.
	frame, err := c.frame(ctx, revision.VersionID)
	if err != nil {
		return nil, err
	}
	return c.boards.Get(ctx, keyOf(revision), func(ctx context.Context) (*board.Board, error) {
		listed, err := c.store.BoardEntries(ctx, revision.ID)
		if err != nil {
			return nil, err
		}
		return c.boardOf(ctx, frame, revision, listed)
	})
}

func (c *Catalog) boardOf(ctx context.Context, frame *board.Frame, revision benchmark.Revision,
	listed []store.BoardEntry) (*board.Board, error) {
	entries := make([]*board.Entry, len(listed))
	for i, stored := range listed {
		entry, err := c.entry(ctx, frame, stored)
		if err != nil {
			return nil, err
		}
		entries[i] = entry
	}
	return board.New(frame, revision, entries), nil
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
