package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
)

// MaxDeaths is how often a task may die with its program. It may be what kills the program, so then it is not started again.
const MaxDeaths = 3

// ErrUnwanted is the cause with which a handler's context ends when its task has been taken out of the queue.
var ErrUnwanted = errors.New("the task is no longer wanted")

// worker gives River's jobs to the handlers, and tells River what is to become of each.
type worker struct {
	river.WorkerDefaults[store.Task]
	*Runner
	lastChances lastChances
}

func (w *worker) Work(ctx context.Context, job *river.Job[store.Task]) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	w.running.Store(job.JobRow, cancel)
	defer w.running.Delete(job.JobRow)
	if isLastChance(job.JobRow) {
		if !w.lastChances.begin(job.ID) {
			return river.JobSnooze(time.Second)
		}
		defer w.lastChances.end(job.ID)
	}
	started := time.Now()
	err := w.attempt(ctx, job)
	if errors.Is(context.Cause(ctx), ErrUnwanted) {
		err = nil
	}
	if w.Observe != nil {
		w.Observe(job.Args.Name, time.Since(started), err)
	}
	var notes store.JobNotes
	outcome := err
	// A snooze is no attempt, so neither restarts nor an outage can add up to a task's failure.
	if err != nil && ctx.Err() != nil {
		outcome = river.JobSnooze(0)
	} else if err != nil {
		w.Log.WarnContext(ctx, "a task failed", "task", job.Args.Name, "subject", job.Args.Subject, "error", err)
		if benchmark.CodeOf(err) == "" && publish.IsOutage(err) {
			outcome = river.JobSnooze(store.Lease / 2)
			notes = store.JobNotes{Outage: err.Error(), OutageAt: time.Now()}
		}
	}
	return cmp.Or(notes.SetAtEnd(ctx), outcome)
}

func isLastChance(job *rivertype.JobRow) bool { return countErrors(job, errDied) == MaxDeaths-1 }

func (w *worker) attempt(ctx context.Context, job *river.Job[store.Task]) (err error) {
	// River would recover too, but the log and the metrics would not hear of it.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if isLastChance(job.JobRow) {
		if err := w.Store.NoteBegun(ctx, job.ID); err != nil {
			return err
		}
	}
	handler, known := w.Handlers[job.Args.Name]
	deaths := countErrors(job.JobRow, errDied)
	switch {
	case !known:
		return fmt.Errorf("this release knows no task %q", job.Args.Name)
	case deaths < MaxDeaths:
		failures := len(job.Errors) - deaths - countErrors(job.JobRow, errUnrecorded) - countErrors(job.JobRow, errNotBegun)
		return handler.Do(ctx, job.Args.Subject, failures+1)
	case handler.GiveUp != nil:
		return handler.GiveUp(ctx, job.Args.Subject)
	}
	return river.JobCancel(fmt.Errorf("it was given up: the server died %d times while at it, perhaps for want of memory", deaths))
}

func countErrors(job *rivertype.JobRow, cause error) (count int) {
	for _, recorded := range job.Errors {
		if recorded.Error == cause.Error() {
			count++
		}
	}
	return count
}

// NextRetry doubles the wait from a second to two minutes. River's own would soon be hours, long after the fault is mended.
func (w *worker) NextRetry(job *river.Job[store.Task]) time.Time {
	const longest, maxDoublings = 2 * time.Minute, 7
	return time.Now().Add(min(time.Second<<min(len(job.Errors), maxDoublings), longest))
}
