// Package jobs does the store's tasks in the background, on River. Running work renews a short lease, and every
// replica queues again what has expired, so a task outlives the program that was doing it. Handlers must be idempotent.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// Handler does a task. Attempts count from 1; an error means that it is to be tried again later.
type Handler func(ctx context.Context, subject string, attempt int) error

// ErrOutage marks a Handler's error as the storage's fault. Such an attempt is not counted, so no outage is long enough
// to make a handler give up.
var ErrOutage = errors.New("waiting for the storage")

// Runner does tasks.
type Runner struct {
	Store    *store.Store
	Log      *slog.Logger
	Handlers map[string]Handler
	// Observe is told how each attempt went. It may be nil.
	Observe func(name string, took time.Duration, err error)

	// running keeps a task from being started twice here when a long write has held up its lease.
	running sync.Map
}

// Run works until ctx ends, and then hands back what it was doing.
func (r *Runner) Run(ctx context.Context) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[store.Task]) error {
		if _, err := r.Attempt(ctx, job.Args); err != nil && ctx.Err() == nil {
			r.Log.WarnContext(ctx, "a task failed and will be tried again",
				"task", job.Args.Name, "subject", job.Args.Subject, "error", err)
		}
		return nil
	}))
	client, err := river.NewClient(r.Store.RiverDriver(), &river.Config{
		Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 4}},
		JobTimeout: -1, PollOnly: true, FetchPollInterval: 200 * time.Millisecond,
		Logger: slog.New(quiet{r.Log.Handler()}),
	})
	if err != nil {
		return err
	}
	tick := time.Tick(time.Second)
	for started := false; ; {
		if !started {
			started = client.Start(ctx) == nil
		}
		if err := r.Store.RequeueExpired(ctx); err != nil && ctx.Err() == nil {
			r.Log.WarnContext(ctx, "cannot look for expired tasks", "error", err)
		}
		select {
		case <-tick:
		case <-ctx.Done():
			if started {
				select {
				case <-client.Stopped():
				case <-time.After(store.Lease):
				}
			}
			return nil
		}
	}
}

// quiet keeps River's routine lines out of the log.
type quiet struct{ slog.Handler }

func (q quiet) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && q.Handler.Enabled(ctx, level)
}

// Attempt does a task now, unless it is done or another holds it.
func (r *Runner) Attempt(ctx context.Context, task store.Task) (claimed bool, err error) {
	if _, busy := r.running.LoadOrStore(task, true); busy {
		return false, nil
	}
	defer r.running.Delete(task)
	holder := benchmark.NewID()
	attempt, err := r.Store.ClaimTask(ctx, task, holder)
	if attempt == 0 {
		return false, err
	}
	started := time.Now()
	err = r.whileLeased(ctx, task, holder, attempt)
	if r.Observe != nil {
		r.Observe(task.Name, time.Since(started), err)
	}
	after, cancel := context.WithTimeout(context.WithoutCancel(ctx), store.Lease)
	defer cancel()
	switch {
	case err == nil:
		return true, r.Store.FinishTask(after, task)
	case ctx.Err() != nil:
		return true, errors.Join(err, r.Store.ReturnTask(after, task, holder, 0, ""))
	case errors.Is(err, ErrOutage):
		return true, errors.Join(err, r.Store.ReturnTask(after, task, holder, store.Lease/2, err.Error()))
	}
	wait := min(time.Second<<min(attempt-1, 10), maxWait(err))
	return true, errors.Join(err, r.Store.PostponeTask(after, task, holder, wait, err.Error()))
}

// maxWait is short for faults of the machine, which end by themselves, and long for those that need a person.
func maxWait(err error) time.Duration {
	if benchmark.CodeOf(err) == "" {
		return 10 * time.Second
	}
	return 2 * time.Minute
}

func (r *Runner) whileLeased(ctx context.Context, task store.Task, holder string, attempt int) (err error) {
	var renewing sync.WaitGroup
	defer renewing.Wait()
	ctx, done := context.WithCancel(ctx)
	defer done()
	renewing.Go(func() {
		tick := time.Tick(store.Lease / 4)
		for {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				_ = r.Store.RenewTask(ctx, task, holder) // at worst the task is done twice, which it can bear
			}
		}
	})
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	handler := r.Handlers[task.Name]
	if handler == nil {
		return fmt.Errorf("this release knows no task %q", task.Name)
	}
	return handler(ctx, task.Subject, attempt)
}
