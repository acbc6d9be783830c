package submission

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"cultureboard/internal/benchmark"
)

// lane lets a few files be checked at once, and a few more wait.
type lane struct {
	turns *semaphore.Weighted
	// present counts those that are checked or wait.
	present    atomic.Int64
	maxPresent int64
	// makeRoom, if it is set, is called for each file whose turn has come.
	makeRoom func() (done func())
}

func newLane(atOnce, waiting int64) *lane {
	return &lane{turns: semaphore.NewWeighted(atOnce), maxPresent: atOnce + waiting}
}

var errLineFull = &benchmark.Error{Code: benchmark.Unavailable, RetryAfter: time.Minute,
	Message: "too many uploads are waiting to be checked just now, and nothing was stored; please send yours again in a minute"}

func (l *lane) enter(ctx context.Context) error {
	var err error = errLineFull
	if l.present.Add(1) <= l.maxPresent {
		err = l.turns.Acquire(ctx, 1)
	}
	if err != nil {
		l.present.Add(-1)
	}
	return err
}

func (l *lane) leave() {
	l.turns.Release(1)
	l.present.Add(-1)
}

// lanes keeps small files from waiting behind large ones, and bounds the memory that checking takes. Only reading a
// file tells which it is, so each starts in the small lane, and moves over before it does anything that takes long.
type lanes struct{ small, large *lane }

func newLanes(makeRoom func() (done func())) lanes {
	large := newLane(1, 6)
	large.makeRoom = makeRoom
	return lanes{small: newLane(2, 64), large: large}
}

// turn is one file's place in a lane, if it has one.
type turn struct {
	lane         *lane
	giveRoomBack func()
}

func (t *turn) moveTo(ctx context.Context, to *lane) error {
	t.end()
	if err := to.enter(ctx); err != nil {
		return err
	}
	t.lane = to
	if to.makeRoom != nil {
		t.giveRoomBack = to.makeRoom()
	}
	return nil
}

func (t *turn) end() {
	if t.giveRoomBack != nil {
		t.giveRoomBack()
	}
	if t.lane != nil {
		t.lane.leave()
	}
	*t = turn{}
}
