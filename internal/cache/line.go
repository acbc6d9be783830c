package cache

import "context"

// Line lets a few callers work at once, in the order in which they came, and a bounded number wait.
type Line struct {
	// working holds a token for each caller at work, and present for each that has a Turn or waits for one.
	working, present chan struct{}
	full             error
}

// NewLine takes the error with which it is to turn callers away.
func NewLine(working, waiting int, full error) *Line {
	return &Line{working: make(chan struct{}, working), present: make(chan struct{}, working+waiting), full: full}
}

// Lines holds a line for each rank.
type Lines [ranks]*Line

// Enter joins the line of the context's rank.
func (l *Lines) Enter(ctx context.Context) (*Turn, error) { return l[RankOf(ctx)].Enter(ctx) }

// Turn is one caller's right to work. It is for one goroutine, which must Leave.
type Turn struct {
	line      *Line
	isWorking bool
}

// Enter waits for a turn, or until ctx ends. Where the line is full, it fails at once.
func (l *Line) Enter(ctx context.Context) (*Turn, error) {
	select {
	case l.present <- struct{}{}:
	default:
		return nil, l.full
	}
	turn := &Turn{line: l}
	turn.Resume(ctx)
	if err := ctx.Err(); err != nil {
		turn.Leave()
		return nil, err
	}
	return turn, nil
}

// Pause lets another work while the caller waits for something else. The caller still counts as one in line.
func (t *Turn) Pause() {
	if t.isWorking {
		<-t.line.working
		t.isWorking = false
	}
}

// Resume waits to work again after a Pause, or until ctx ends.
func (t *Turn) Resume(ctx context.Context) {
	select {
	case t.line.working <- struct{}{}:
		t.isWorking = true
	case <-ctx.Done():
	}
}

// Leave ends the turn.
func (t *Turn) Leave() {
	t.Pause()
	<-t.line.present
}
