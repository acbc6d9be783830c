package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivertype"
)

// Task is work that must be done, whatever dies meanwhile. It is the arguments of the River job that does it.
type Task struct {
	Name    string `json:"name"`
	Subject string `json:"subject"`
	// Queue is where it waits. Without one, it is small work.
	Queue Queue `json:"-"`
}

// ScoreTask is the task that scores a submission.
const ScoreTask = "score"

// ScoreTaskOf is a submission's ScoreTask.
func ScoreTaskOf(submissionID string) Task { return Task{Name: ScoreTask, Subject: submissionID} }

// Queue is a line of tasks with workers of its own, so that one kind of work never waits behind another.
type Queue string

// The queues.
const (
	SmallQueue Queue = "small"
	LargeQueue Queue = "large"
	// NetworkQueue is for scoring that needs an embedding model, which can take minutes or hang.
	NetworkQueue Queue = "network"
	// UpkeepQueue is for webhooks, purges and clearing away.
	UpkeepQueue Queue = "upkeep"
	// ImportQueue is worked only by servers that were asked for the open data.
	ImportQueue Queue = "import"
)

var unfinished = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable, rivertype.JobStateRunning,
	rivertype.JobStateScheduled,
}

// Kind is the one kind of River job.
func (Task) Kind() string { return "task" }

// InsertOpts has River pass over a task that it holds already.
func (t Task) InsertOpts() river.InsertOpts {
	// That is more than a day of a fault which needs a person, such as an embeddings endpoint's wrong key.
	const maxAttempts = 1000
	return river.InsertOpts{
		Queue: string(cmp.Or(t.Queue, SmallQueue)), MaxAttempts: maxAttempts,
		UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: unfinished},
	}
}

// TaskState is how a task is going.
type TaskState struct {
	Task Task
	// Running is set while a worker that is alive has it.
	Running bool
	// GivenUp is set once it will not be tried again.
	GivenUp   bool
	LastError string
	// InOutage is set where LastError is an outage, which the task waits out.
	InOutage bool
}

func inMillis(wait time.Duration) int64 { return time.Now().Add(wait).UnixMilli() }

// RiverDriver is the store's database as River sees it.
func (s *Store) RiverDriver() riverdriver.Driver[*sql.Tx] {
	if s.postgres {
		return riverdatabasesql.New(s.pool)
	}
	return riversqlite.New(s.pool)
}

// riverExecutor runs River's own queries, in the transaction at hand if there is one.
func (s *Store) riverExecutor() riverdriver.Executor {
	if tx, ok := s.db.Statement.ConnPool.(*sql.Tx); ok {
		return s.queue.Driver().UnwrapExecutor(tx)
	}
	return s.queue.Driver().GetExecutor()
}

const jobsOfTask = "args ->> 'name' = ? AND args ->> 'subject' = ?"

// Enqueue adds a task in the transaction at hand, so that it exists exactly when the reason for it does.
func (s *Store) Enqueue(ctx context.Context, task Task) error {
	tx, ok := s.db.Statement.ConnPool.(*sql.Tx)
	if !ok {
		return errors.New("a task must be queued inside a transaction")
	}
	const forgetGivenUp = "DELETE FROM river_job WHERE state IN ('cancelled', 'discarded') AND " + jobsOfTask
	if err := s.exec(ctx, forgetGivenUp, task.Name, task.Subject); err != nil {
		return err
	}
	_, err := s.queue.InsertTx(ctx, tx, task, nil)
	return err
}

// FinishTask takes a task out of the queue, for work that was done elsewhere or is no longer wanted.
// A worker that is at it stops at its next heartbeat.
func (s *Store) FinishTask(ctx context.Context, task Task) error {
	return s.exec(ctx, "DELETE FROM river_job WHERE "+jobsOfTask, task.Name, task.Subject)
}

// QueueOf is the queue that a task was last put in, or "" for one that is not there.
func (s *Store) QueueOf(ctx context.Context, task Task) (Queue, error) {
	return scan[Queue](s.table(ctx, "river_job").Select("queue").Where(jobsOfTask, task.Name, task.Subject).Order("id DESC").Limit(1))
}

// Tasks lists the work that is not done, oldest first. Imports are left out: Imports lists them.
func (s *Store) Tasks(ctx context.Context) ([]TaskState, error) {
	ids, err := scan[[]int64](s.table(ctx, "river_job").Select("id").Where("state <> 'completed' AND queue <> ?", string(ImportQueue)))
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	jobs, err := s.riverExecutor().JobGetByIDMany(ctx, &riverdriver.JobGetByIDManyParams{ID: ids})
	if err != nil {
		return nil, err
	}
	states := make([]TaskState, len(jobs))
	for i, job := range jobs {
		if states[i], err = stateOf(job); err != nil {
			return nil, err
		}
	}
	return states, nil
}

func stateOf(job *rivertype.JobRow) (TaskState, error) {
	state := TaskState{
		Task:    Task{Queue: Queue(job.Queue)},
		Running: job.State == rivertype.JobStateRunning && time.Since(*job.AttemptedAt) < Lease,
		GivenUp: job.State == rivertype.JobStateCancelled || job.State == rivertype.JobStateDiscarded,
	}
	state.LastError = NotesOf(job).recentOutage()
	state.InOutage = state.LastError != ""
	if !state.InOutage && len(job.Errors) > 0 {
		// River puts its own type's name before the reason for giving up.
		state.LastError = strings.TrimPrefix(job.Errors[len(job.Errors)-1].Error, "JobCancelError: ")
	}
	return state, json.Unmarshal(job.EncodedArgs, &state.Task)
}
