package jobs

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
)

// MaxDeaths is how often a task may die with its program. It may be what kills the program, so then it is not started again.
const MaxDeaths = 3

// worker gives River's jobs to the handlers, and tells River what is to become of each.
type worker struct {
	river.WorkerDefaults[store.Task]
	*Runner
	lastChance sync.Mutex
}

func (w *worker) Work(ctx context.Context, job *river.Job[store.Task]) error {
	w.running.Store(job.JobRow, true)
	defer w.running.Delete(job.JobRow)
	// All that was running dies together, and would start again together. So that only the one that kills the program is
	// given up, last chances are taken one at a time.
	if countErrors(job.JobRow, errDied) == MaxDeaths-1 {
		if !w.lastChance.TryLock() {
			return river.JobSnooze(time.Second)
		}
		defer w.lastChance.Unlock()
	}
	started := time.Now()
	err := w.attempt(ctx, job)
	if w.Observe != nil {
		w.Observe(job.Args.Name, time.Since(started), err)
	}
	if err == nil {
		return nil
	}
	// A snooze is no attempt, so neither restarts nor an outage can add up to a task's failure.
	if ctx.Err() != nil {
		return river.JobSnooze(0)
	}
	w.Log.WarnContext(ctx, "a task failed", "task", job.Args.Name, "subject", job.Args.Subject, "error", err)
	if benchmark.CodeOf(err) == "" && publish.IsOutage(err) {
		return river.JobSnooze(store.Lease / 2)
	}
	return err
}

func (w *worker) attempt(ctx context.Context, job *river.Job[store.Task]) (err error) {
	// River would recover too, but the log and the metrics would not hear of it.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	handler, known := w.Handlers[job.Args.Name]
	deaths := countErrors(job.JobRow, errDied)
	switch {
	case !known:
		return fmt.Errorf("this release knows no task %q", job.Args.Name)
	case deaths < MaxDeaths:
		failures := len(job.Errors) - deaths - countErrors(job.JobRow, errUnrecorded)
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
