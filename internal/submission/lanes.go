package submission

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/cache"
)

var (
	errLineFull = &benchmark.Error{Code: benchmark.Unavailable, RetryAfter: time.Minute,
		Message: "too many uploads are waiting to be checked just now, and nothing was stored; please send yours again in a minute"}
	errTooManyLarge = &benchmark.Error{Code: benchmark.TooMany, RetryAfter: time.Minute,
		Message: "three large uploads from your address are waiting to be checked, so this one was not stored; send it when one is answered"}
)

// lanes keeps small files from waiting behind large ones, and bounds the memory that checking takes. Only reading a
// file tells which it is, so each starts in the small lane, and moves over before it does anything that takes long.
type lanes struct {
	small, large *cache.Line
	largeSenders *cache.Clients
	// scoringRoom is taken whole by a large file, whose size is known only once it is read.
	scoringRoom *semaphore.Weighted
	makeRoom    func() (done func())
}

func newLanes(scoringRoom *semaphore.Weighted, makeRoom func() (done func())) lanes {
	return lanes{
		small: cache.NewLine(2, 64, errLineFull), large: cache.NewLine(1, 15, errLineFull),
		largeSenders: cache.NewClients(3, errTooManyLarge), scoringRoom: scoringRoom, makeRoom: makeRoom,
	}
}

// turn is one file's place in a lane. It must be ended, whether or not it got one.
type turn struct {
	lanes
	// held gives back what the file has taken.
	held []func()
}

func (t *turn) enter(ctx context.Context, lane *cache.Line) error {
	place, err := lane.Enter(ctx)
	if err == nil {
		t.held = append(t.held, place.Leave)
	}
	return err
}

func (t *turn) moveToLarge(ctx context.Context, address string) error {
	t.end()
	leave, err := t.largeSenders.Admit(address)
	if err != nil {
		return err
	}
	t.held = append(t.held, leave)
	if err := t.enter(ctx, t.large); err != nil {
		return err
	}
	if err := t.scoringRoom.Acquire(ctx, wholeEntry); err != nil {
		return err
	}
	t.held = append(t.held, func() { t.scoringRoom.Release(wholeEntry) }, t.makeRoom())
	return nil
}

func (t *turn) end() {
	for _, giveBack := range slices.Backward(t.held) {
		giveBack()
	}
	t.held = nil
}
