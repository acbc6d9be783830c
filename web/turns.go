package web

import (
	"context"
	"runtime"
	"strconv"
	"strings"

	"cultureboard/internal/cache"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
)

// newLines gives pages of old revisions, and private pages, lines of their own, so that today's never wait behind them.
func newLines() cache.Lines {
	const currentWaiting, othersWaiting = 512, 128
	processors := runtime.GOMAXPROCS(0)
	return cache.Lines{
		cache.Current: cache.NewLine(2*processors, currentWaiting, catalog.ErrBusy),
		cache.Old:     cache.NewLine(max(1, processors/2), othersWaiting, catalog.ErrBusy),
		cache.Private: cache.NewLine(processors, othersWaiting, catalog.ErrBusy),
	}
}

// rank decides where the request waits, and so reads no board.
func (r *request) rank(ctx context.Context) cache.Rank {
	if r.params["submission"] != "" || strings.HasPrefix(r.link.Path, route.Review) {
		return cache.Private
	}
	pin, benchmarkID := r.pin(), r.params["benchmark"]
	if pin == (catalog.Pin{}) {
		return cache.Current
	}
	if entryID := r.params["entry"]; entryID != "" {
		benchmarkID = r.snapshot.BenchmarkOf(ctx, entryID)
	}
	head := r.snapshot.History(benchmarkID).Head()
	if pin.At != "" && pin.At != strconv.Itoa(head.Number) || pin.Version != "" && pin.Version != head.Version {
		return cache.Old
	}
	return cache.Current
}

// inTurn waits in the request's line, and then does its work. That must not write to the client, who may be slow.
func inTurn[T any](r *request, work func(*request) (T, error)) (made T, err error) {
	if r.turn, err = r.lines.Enter(r.ctx); err != nil {
		return made, err
	}
	defer func() {
		r.turn.Leave()
		r.turn = nil
	}()
	return work(r)
}

// releasePermit pauses the request's turn while it waits for work in the background, which can take seconds after
// a start and must not hold up pages that do not need it.
func (r *request) releasePermit() (resume func()) {
	if r.turn == nil {
		return func() {}
	}
	r.turn.Pause()
	return func() { r.turn.Resume(r.ctx) }
}
