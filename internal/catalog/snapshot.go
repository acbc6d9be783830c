package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Snapshot is what is public at one moment.
type Snapshot struct {
	*Catalog
	Generation int64
	// Hidden holds on every revision, however old.
	Hidden        benchmark.Hidden
	hiddenSamples hiddenSamples
	purges        purges
	histories     map[string]benchmark.History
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
	purged, err := c.store.Purges(ctx)
	if err != nil {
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
	if c.snapshot != nil && c.snapshot.purges.last() != purges(purged).last() {
		c.forget()
	}
	purges(purged).countOn(revisions)
	c.snapshot = &Snapshot{
		Catalog: c, Generation: generation, histories: revisions.ByBenchmark(),
		Hidden: hidden, hiddenSamples: hiddenSamplesOf(hidden), purges: purged,
	}
	c.age(c.snapshot)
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
		if err := s.RefusePurgedBenchmark(benchmarkID); err != nil {
			return nil, err
		}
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
