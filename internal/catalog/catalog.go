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
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/cache"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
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

// Snapshot is what is public at one moment.
type Snapshot struct {
	*Catalog
	Generation int64
	// Hidden holds on every revision, however old.
	Hidden    benchmark.Hidden
	histories map[string]benchmark.History
}

// Snapshot is what is public now, whichever program changed it last. Callers who arrive while the database is being
// asked share the next answer, so none is ever given an older state than there was when it called.
func (c *Catalog) Snapshot(ctx context.Context) (*Snapshot, error) {
	arrived := c.refreshes.Load()
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	if c.refreshes.Load() == arrived {
		c.refreshes.Add(1)
		const timeout = 5 * time.Second
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
		defer cancel()
		c.failure = c.refresh(ctx)
	}
	return c.snapshot, c.failure
}

// refresh replaces the snapshot if the generation has moved.
func (c *Catalog) refresh(ctx context.Context) error {
	generation, err := c.store.Generation(ctx)
	if err != nil || c.snapshot != nil && c.snapshot.Generation == generation {
		return err
	}
	revisions, err := c.store.Revisions(ctx)
	if err != nil {
		return err
	}
	hidden, err := c.store.Hidden(ctx)
	if err != nil {
		return err
	}
	c.snapshot = &Snapshot{Catalog: c, Generation: generation, Hidden: hidden, histories: revisions.ByBenchmark()}
	return nil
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
		firstA, firstB := s.histories[a.Benchmark.ID][0], s.histories[b.Benchmark.ID][0]
		return cmp.Or(slices.Compare(sortKey(a), sortKey(b)), cmp.Compare(firstA.ID, firstB.ID))
	})
	return boards, nil
}

// sortKey has a 1 for each reason to list a board later, the weightiest first.
func sortKey(b *board.Board) []float64 {
	unscored, empty := len(b.Scored) == 0, len(b.Reported)+len(b.Scored) == 0
	return []float64{method.OneIf(b.Demo()), method.OneIf(unscored), method.OneIf(empty), method.OneIf(b.Benchmark.Illustrative)}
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
		valid := slices.Sorted(maps.Keys(s.histories))
		return nil, benchmark.Errorf(benchmark.NotFound, "unknown benchmark %s (valid: %s)", text.Quote(benchmarkID), text.Join(valid))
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
		latest, found := history.Latest(func(r benchmark.Revision) bool { return r.Version == p.Version })
		if !found {
			labels := lists.Map(history.Versions(), func(version benchmark.Revision) string { return version.Version })
			return latest, benchmark.Errorf(benchmark.NotFound, "unknown version %s (valid: %s)", text.Quote(p.Version), text.Join(labels))
		}
		revision = latest
	}
	if p.At == "" {
		return revision, nil
	}
	number, err := strconv.Atoi(p.At)
	if err != nil || number < 1 || number > len(history) {
		return revision, benchmark.Errorf(benchmark.NotFound, "unknown revision %s (valid: 1 to %d)", text.Quote(p.At), len(history))
	}
	revision = history[number-1]
	if p.Version != "" && revision.Version != p.Version {
		return revision, benchmark.Errorf(benchmark.Invalid, "revision %d is of version %s, not %s; leave the version out",
			number, revision.Version, p.Version)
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
