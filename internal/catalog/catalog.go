// Package catalog reads boards from the store, always through a revision, and keeps them in memory.
package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/cache"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Catalog is the public side of a store.
type Catalog struct {
	store *store.Store

	// looks counts the times that the database was asked for its state; site and failure are the last answer.
	looks    atomic.Int64
	looking  sync.Mutex
	snapshot *Snapshot
	failure  error

	// Versions, scorings and revisions never change, so nothing here is ever out of date.
	frames   *cache.Cache[int64, *board.Frame]
	entries  *cache.Cache[int64, *board.Entry]
	boards   *cache.Cache[int64, *board.Board]
	indexes  *cache.Cache[int64, *findings.Index]
	terms    *cache.Cache[int64, scoring.Terms]
	analyses *cache.Cache[int64, *validity.Analysis]

	analysing, indexing sync.Mutex
	// lastIndexed holds, per version, the revision whose index the next one can start from.
	lastIndexed map[int64]int64
}

// New reads from a store.
func New(s *store.Store) *Catalog {
	const cachedFrames, cachedBoards, cachedTallyBytes, cachedIndexBytes, cachedTerms = 32, 64, 64 << 20, 160 << 20, 500_000
	return &Catalog{
		store:       s,
		frames:      cache.New[int64, *board.Frame](cachedFrames, nil),
		lastIndexed: map[int64]int64{},
		indexes:     cache.New[int64](cachedIndexBytes, (*findings.Index).Size),
		terms:       cache.New[int64](cachedTerms, func(terms scoring.Terms) int { return len(terms) }),
		analyses:    cache.New[int64, *validity.Analysis](cachedBoards, nil),
		boards:      cache.New[int64, *board.Board](cachedBoards, nil),
		entries: cache.New[int64](cachedTallyBytes, func(entry *board.Entry) int {
			const bytesPerValue, overhead = 8, 4096
			return overhead + bytesPerValue*len(entry.Tallies)*len(entry.Tallies[scoring.Covered])
		}),
	}
}

// Snapshot is what is public at one moment.
type Snapshot struct {
	*Catalog
	Generation int64
	// Hidden holds on every revision, however old.
	Hidden    benchmark.Hidden
	histories map[string]benchmark.History
}

// Snapshot is the site as it stands now, whichever program changed it last. Callers who arrive while the database is being
// asked share the next answer, so none is ever given an older state than there was when it called.
func (c *Catalog) Snapshot(ctx context.Context) (*Snapshot, error) {
	arrived := c.looks.Load()
	c.looking.Lock()
	defer c.looking.Unlock()
	if c.looks.Load() == arrived {
		c.looks.Add(1)
		const patience = 5 * time.Second
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		var snapshot *Snapshot
		if snapshot, c.failure = c.look(ctx); c.failure == nil {
			c.snapshot = snapshot
		}
	}
	return c.snapshot, c.failure
}

func (c *Catalog) look(ctx context.Context) (*Snapshot, error) {
	generation, err := c.store.Generation(ctx)
	if err != nil || c.snapshot != nil && c.snapshot.Generation == generation {
		return c.snapshot, err
	}
	revisions, err := c.store.Revisions(ctx)
	if err != nil {
		return nil, err
	}
	hidden, err := c.store.Hidden(ctx)
	if err != nil {
		return nil, err
	}
	return &Snapshot{Catalog: c, Generation: generation, Hidden: hidden, histories: revisions.ByBenchmark()}, nil
}

// History lists a benchmark's revisions.
func (s *Snapshot) History(benchmarkID string) benchmark.History { return s.histories[benchmarkID] }

// Boards is every benchmark's default board: real ones before made-up ones, and those with the most evidence first.
func (s *Snapshot) Boards(ctx context.Context) ([]*board.Board, error) {
	boards := make([]*board.Board, 0, len(s.histories))
	for _, history := range s.histories {
		b, err := s.BoardAt(ctx, history.Head())
		if err != nil {
			return nil, err
		}
		boards = append(boards, b)
	}
	slices.SortFunc(boards, func(a, b *board.Board) int {
		return cmp.Or(slices.Compare(standing(a), standing(b)), cmp.Compare(s.histories[a.Benchmark.ID][0].ID, s.histories[b.Benchmark.ID][0].ID))
	})
	return boards, nil
}

func standing(b *board.Board) []int {
	var demerits []int
	for _, demerit := range []bool{b.Demo(), len(b.Scored) == 0, len(b.Reported)+len(b.Scored) == 0, b.Benchmark.Illustrative} {
		if demerits = append(demerits, 0); demerit {
			demerits[len(demerits)-1] = 1
		}
	}
	return demerits
}

// Pin picks a board other than the default: a version's latest, or one revision by its number. Either may be "".
type Pin struct {
	Version string
	At      string
}

// Board finds a benchmark's board.
func (s *Snapshot) Board(ctx context.Context, benchmarkID string, pin Pin) (*board.Board, error) {
	history := s.histories[benchmarkID]
	if len(history) == 0 {
		return nil, benchmark.Errorf(benchmark.NotFound, "unknown benchmark %s (valid: %s)", text.Quote(benchmarkID), text.Join(slices.Sorted(maps.Keys(s.histories))))
	}
	revision, err := pin.find(history)
	if err != nil {
		return nil, err
	}
	return s.BoardAt(ctx, revision)
}

func (p Pin) find(history benchmark.History) (benchmark.Revision, error) {
	revision := history.Head()
	if p.Version != "" {
		var found bool
		if revision, found = history.Latest(func(r benchmark.Revision) bool { return r.Version == p.Version }); !found {
			var labels []string
			for _, version := range history.Versions() {
				labels = append(labels, version.Version)
			}
			return revision, benchmark.Errorf(benchmark.NotFound, "unknown version %s (valid: %s)", text.Quote(p.Version), text.Join(labels))
		}
	}
	if p.At == "" {
		return revision, nil
	}
	number, err := strconv.Atoi(p.At)
	if err != nil || number < 1 || number > len(history) {
		return revision, benchmark.Errorf(benchmark.NotFound, "unknown revision %s (valid: 1 to %d)", text.Quote(p.At), len(history))
	}
	if revision = history[number-1]; p.Version != "" && revision.Version != p.Version {
		return revision, benchmark.Errorf(benchmark.Invalid, "revision %d is of version %s, not %s; leave the version out", number, revision.Version, p.Version)
	}
	return revision, nil
}

// BoardAt is the board of one revision.
func (c *Catalog) BoardAt(ctx context.Context, revision benchmark.Revision) (*board.Board, error) {
	return c.boards.Get(ctx, revision.ID, func(ctx context.Context) (*board.Board, error) {
		frame, err := c.frame(ctx, revision.VersionID)
		if err != nil {
			return nil, err
		}
		places, err := c.store.BoardEntries(ctx, revision.ID)
		if err != nil {
			return nil, err
		}
		entries := make([]*board.Entry, len(places))
		for i, place := range places {
			if entries[i], err = c.entry(ctx, place); err != nil {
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
