// Package jobs does the store's tasks in the background. River does the queueing, the retries and the periodic work, and
// keeps each task unique. What is added here is a heartbeat (heartbeat.go), because River cannot tell a slow job from
// one whose program has died, and the count of those deaths.
//
// A task may be started more than once, so handlers must be idempotent.
package jobs

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"cultureboard/internal/store"
)

// Handler does the tasks of one name.
type Handler struct {
	// Do is told which attempt it is, from 1. Outages, stops and deaths are not counted. An error has it tried again later.
	Do func(ctx context.Context, subject string, attempt int) error
	// GiveUp ends a task that has died with its program MaxDeaths times. Without it, maintainers see the task as given up.
	GiveUp func(ctx context.Context, subject string) error
	// Every, if it is set, has one of the replicas queue the task that often, with no subject.
	Every time.Duration
}

// Runner does tasks.
type Runner struct {
	Store    *store.Store
	Log      *slog.Logger
	Handlers map[string]Handler
	// Observe is told how each attempt went. It may be nil.
	Observe func(name string, took time.Duration, err error)

	// running holds the rows of the jobs that this program is at, each with the context.CancelCauseFunc that ends it.
	running sync.Map
	// headStart is that of lastChances, for a test that cannot wait for the usual one.
	headStart time.Duration
}

// queues has one worker for large work, since that is what bounds the memory.
func (r *Runner) queues() map[string]river.QueueConfig {
	// River is not told of new jobs but asks, which works on SQLite and through PgBouncer too.
	const often, seldom = 200 * time.Millisecond, 500 * time.Millisecond
	queues := map[string]river.QueueConfig{
		string(store.SmallQueue):   {MaxWorkers: 2, FetchPollInterval: often},
		string(store.LargeQueue):   {MaxWorkers: 1, FetchPollInterval: seldom},
		string(store.NetworkQueue): {MaxWorkers: 2, FetchPollInterval: seldom},
		string(store.UpkeepQueue):  {MaxWorkers: 2, FetchPollInterval: seldom},
	}
	if _, imports := r.Handlers[store.ImportTask]; imports {
		queues[string(store.ImportQueue)] = river.QueueConfig{MaxWorkers: 1, FetchPollInterval: often}
	}
	return queues
}

func (r *Runner) periodicJobs() (periodic []*river.PeriodicJob) {
	for name, handler := range r.Handlers {
		if handler.Every == 0 {
			continue
		}
		task := func() (river.JobArgs, *river.InsertOpts) {
			return store.Task{Name: name, Queue: store.UpkeepQueue}, nil
		}
		periodic = append(periodic, river.NewPeriodicJob(river.PeriodicInterval(handler.Every), task, &river.PeriodicJobOpts{RunOnStart: true}))
	}
	return periodic
}

// Run works until ctx ends, and then hands back what it was doing.
func (r *Runner) Run(ctx context.Context) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, &worker{Runner: r, lastChances: lastChances{headStart: cmp.Or(r.headStart, store.Lease)}})
	client, err := river.NewClient(r.Store.RiverDriver(), &river.Config{
		Workers: workers, Queues: r.queues(), PeriodicJobs: r.periodicJobs(),
		JobTimeout: -1, PollOnly: true, Logger: slog.New(quiet{r.Log.Handler()}),
	})
	if err != nil {
		return err
	}
	// The database may have gone away since it was opened.
	for client.Start(ctx) != nil {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
	}
	r.keepBeating(ctx, client.ID())
	select {
	case <-client.Stopped():
	case <-time.After(store.Lease):
	}
	return nil
}

// quiet keeps River's routine lines out of the log.
type quiet struct{ slog.Handler }

func (q quiet) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && q.Handler.Enabled(ctx, level)
}
