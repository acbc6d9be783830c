package catalog

import (
	"context"
	"slices"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/cache"
)

// revisionKey is a board's key in the caches.
type revisionKey struct {
	benchmarkID   string
	id, versionID int64
	// removed keeps a request that was under way during a purge from handing its board to later ones.
	removed int
}

func keyOf(r benchmark.Revision) revisionKey {
	return revisionKey{r.BenchmarkID, r.ID, r.VersionID, r.Removed}
}

// wordsKey is the key of what is made from the words of a board's samples, which hiding changes.
type wordsKey struct {
	revisionKey
	hidden string
}

func (s *Snapshot) wordsKeyOf(b *board.Board) wordsKey {
	return wordsKey{keyOf(b.Revision), s.hiddenKey(b.Scored)}
}

// rankOf is Current for the revision that a benchmark shows by default.
func (c *Catalog) rankOf(key revisionKey) cache.Rank {
	latest := c.latest.Load()
	switch {
	case key.id < 0:
		return cache.Private
	case latest != nil && latest.histories[key.benchmarkID].Head().ID != key.id:
		return cache.Old
	}
	return cache.Current
}

// workingOn gives what is asked for under a context the rank of a revision, whoever asks.
func (c *Catalog) workingOn(ctx context.Context, revision benchmark.Revision) context.Context {
	return cache.WithRank(ctx, c.rankOf(keyOf(revision)))
}

// age takes a new snapshot. What is cached of the revisions that it supersedes makes room for those that follow them.
func (c *Catalog) age(latest *Snapshot) {
	c.latest.Store(latest)
	isOld := func(key revisionKey) bool { return c.rankOf(key) == cache.Old }
	c.boards.Age(isOld)
	c.analyses.Age(isOld)
	// Hiding supersedes an index too, though the revision stays.
	superseded := map[wordsKey]bool{}
	for _, key := range slices.Concat(c.indexes.Keys(), c.cliches.Keys()) {
		if b, isCached := c.boards.Peek(key.revisionKey); isCached {
			superseded[key] = key != latest.wordsKeyOf(b)
		}
	}
	isSuperseded := func(key wordsKey) bool { return superseded[key] || isOld(key.revisionKey) }
	c.indexes.Age(isSuperseded)
	c.cliches.Age(isSuperseded)
	c.moved.Age(func(key movedKey) bool { return isOld(key.revisionKey) })
}

// ErrBusy turns away a request for which too many others already wait.
var ErrBusy = &benchmark.Error{
	Code: benchmark.Unavailable, RetryAfter: 5 * time.Second,
	Message: "too many readers are waiting for pages like this one just now; please try again in a few seconds",
}

// lines keeps the work that takes seconds from filling the memory and the processors. Each line does one thing at a time,
// and a current revision never stands in one with an old revision or a private board.
type lines struct{ indexing, findingCliches, analysing, retallying cache.Lines }

func newLines() lines {
	const currentWaiting, othersWaiting = 256, 16
	current := func() *cache.Line { return cache.NewLine(1, currentWaiting, ErrBusy) }
	other := func() *cache.Line { return cache.NewLine(1, othersWaiting, ErrBusy) }
	// Many pages cannot do without the index of findings, so it does not wait behind the rest, which takes longer.
	old, private := other(), other()
	return lines{
		indexing:       cache.Lines{current(), other(), other()},
		findingCliches: cache.Lines{current(), old, private},
		analysing:      cache.Lines{current(), old, private},
		retallying:     cache.Lines{current(), old, private},
	}
}
