package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivertype"
)

// Lease is how long a running job may go without a heartbeat before its worker is taken for dead.
const Lease = 8 * time.Second

// Beat notes that a job's worker is alive. River has no column for that, so the time of the attempt moves on.
func (s *Store) Beat(ctx context.Context, jobID int64) (exists bool, err error) {
	beat := &riverdriver.JobUpdateFullParams{ID: jobID, AttemptedAtDoUpdate: true, AttemptedAt: new(now())}
	_, err = s.riverExecutor().JobUpdateFull(ctx, beat)
	if errors.Is(err, rivertype.ErrNotFound) {
		return false, nil
	}
	return true, err
}

// SilentJobs lists the running jobs that have had no heartbeat for a Lease.
func (s *Store) SilentJobs(ctx context.Context) ([]*rivertype.JobRow, error) {
	const atOnce = 100
	return s.riverExecutor().JobGetStuck(ctx, &riverdriver.JobGetStuckParams{Max: atOnce, StuckHorizon: now().Add(-Lease)})
}

// HandBack returns a job to its old place in the queue, and adds the cause to its errors. Of several who try, one does,
// and none if the job has had a heartbeat meanwhile.
func (s *Store) HandBack(ctx context.Context, job *rivertype.JobRow, cause error) error {
	recorded, err := json.Marshal(rivertype.AttemptError{At: now(), Attempt: job.Attempt, Error: cause.Error()})
	if err != nil {
		return err
	}
	_, err = s.riverExecutor().JobRescueMany(ctx, &riverdriver.JobRescueManyParams{
		ID: []int64{job.ID}, Error: [][]byte{recorded}, FinalizedAt: []*time.Time{nil}, ScheduledAt: []time.Time{job.ScheduledAt},
		State: []string{string(rivertype.JobStateAvailable)}, StuckHorizon: now().Add(-Lease),
	})
	return err
}
