package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"gorm.io/gorm"
)

// Task is work that must be done, once, whatever dies meanwhile. It is also the arguments of the River job that does it.
type Task struct {
	Name    string `json:"name" gorm:"column:kind"`
	Subject string `json:"subject"`
	// Queue is where it waits. Without one, it is small work.
	Queue Queue `json:"-" gorm:"-"`
}

// Queue is a line of tasks with workers of its own, so that one kind of work never waits behind another.
type Queue string

// The queues.
const (
	SmallQueue   Queue = "small"
	LargeQueue   Queue = "large"
	NetworkQueue Queue = "network"
)

// Kind is the one kind of River job.
func (Task) Kind() string { return "task" }

// InsertOpts leaves retrying to the lease: River's own rescuer takes an hour.
func (Task) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

// TaskState is how a task is going.
type TaskState struct {
	Task       Task `gorm:"embedded"`
	Holder     string
	LeaseUntil int64
	Attempts   int
	LastError  string
}

// Lease is how long a task may go without a sign of life before it is queued again.
const Lease = 8 * time.Second

func inMillis(wait time.Duration) int64 { return time.Now().Add(wait).UnixMilli() }

// RiverDriver is the store's database as River sees it.
func (s *Store) RiverDriver() riverdriver.Driver[*sql.Tx] {
	if s.postgres {
		return riverdatabasesql.New(s.pool)
	}
	return riversqlite.New(s.pool)
}

// Enqueue adds a task in the transaction at hand, so that it exists exactly when the reason for it does.
func (s *Store) Enqueue(ctx context.Context, task Task) error {
	if _, err := s.addIfNew(ctx, "tasks", &TaskState{Task: task, LeaseUntil: inMillis(Lease)}); err != nil {
		return err
	}
	return s.insertJob(ctx, task)
}

func (s *Store) insertJob(ctx context.Context, task Task) error {
	tx, ok := s.db.Statement.ConnPool.(*sql.Tx)
	if !ok {
		return errors.New("a task must be queued inside a transaction")
	}
	_, err := s.queue.InsertTx(ctx, tx, task, nil)
	return err
}

func (s *Store) task(ctx context.Context, task Task) *gorm.DB {
	return s.table(ctx, "tasks").Where("kind = ? AND subject = ?", task.Name, task.Subject)
}

// queued leaves out imports, which are not the queue's to do.
func (s *Store) queued(ctx context.Context) *gorm.DB {
	return s.table(ctx, "tasks").Where("kind <> ?", ImportTask)
}

// Tasks lists the queue's work that is not done yet.
func (s *Store) Tasks(ctx context.Context) (states []TaskState, err error) {
	return find[TaskState](s.queued(ctx).Order("kind, subject"))
}

// ClaimTask gives a task to a holder, and says which attempt that is. It is 0 where the task is done or another has it.
func (s *Store) ClaimTask(ctx context.Context, task Task, holder string) (attempt int, err error) {
	return scan[int](s.with(ctx).Raw(`UPDATE tasks SET holder = ?, lease_until = ?, attempts = attempts + 1
		WHERE kind = ? AND subject = ? AND (holder = '' OR lease_until < ?) RETURNING attempts`,
		holder, inMillis(Lease), task.Name, task.Subject, inMillis(0)))
}

// RenewTask keeps a holder's lease alive.
func (s *Store) RenewTask(ctx context.Context, task Task, holder string) error {
	return s.task(ctx, task).Where("holder = ?", holder).Update("lease_until", inMillis(Lease)).Error
}

// PostponeTask keeps a task that went wrong from everyone for a while.
func (s *Store) PostponeTask(ctx context.Context, task Task, holder string, wait time.Duration, cause string) error {
	return s.task(ctx, task).Where("holder = ?", holder).Updates(map[string]any{"lease_until": inMillis(wait), "last_error": cause}).Error
}

// ReturnTask postpones a task that was stopped through no fault of its own, and does not count the attempt.
func (s *Store) ReturnTask(ctx context.Context, task Task, holder string, wait time.Duration, cause string) error {
	return s.exec(ctx, `UPDATE tasks SET lease_until = ?, last_error = ?, attempts = attempts - 1
		WHERE kind = ? AND subject = ? AND holder = ?`, inMillis(wait), cause, task.Name, task.Subject, holder)
}

// FinishTask forgets a task.
func (s *Store) FinishTask(ctx context.Context, task Task) error {
	return s.task(ctx, task).Delete(&TaskState{}).Error
}

// RequeueExpired queues again every task whose lease has run out.
func (s *Store) RequeueExpired(ctx context.Context) error {
	var expired []TaskState
	if err := s.queued(ctx).Where("lease_until < ?", inMillis(0)).Find(&expired).Error; err != nil {
		return err
	}
	for _, state := range expired {
		err := s.Transaction(ctx, func(tx *Store) error {
			freed := tx.task(ctx, state.Task).Where("lease_until = ?", state.LeaseUntil).
				Select("holder", "lease_until").Updates(&TaskState{LeaseUntil: inMillis(Lease)})
			if freed.Error != nil || freed.RowsAffected == 0 {
				return freed.Error
			}
			return tx.insertJob(ctx, state.Task)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
