package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river/rivertype"

	"cultureboard/internal/store"
)

// Why a job was handed back. They are stored among its errors, and counted from there.
var (
	errDied       = errors.New("the server died while at it; it is being tried again")
	errNotBegun   = errors.New("the server died while it waited for its turn; it is being tried again")
	errUnrecorded = errors.New("the database was away when it ended; it is being tried again")
)

const beatPeriod = store.Lease / 4

// keepBeating marks this program's jobs as alive, and hands back those that nobody marks, until ctx ends.
func (r *Runner) keepBeating(ctx context.Context, self string) {
	// While the database was away or busy, no replica could beat. They get time to do so before any is taken for dead.
	const beatsBeforeJudging = 3
	steadyBeats := 0
	for tick := time.Tick(beatPeriod); ; {
		started := time.Now()
		err := r.beat(ctx)
		steadyBeats++
		if time.Since(started) > store.Lease/2 {
			steadyBeats = 0
		}
		if err == nil {
			err = r.handBackSilent(ctx, self, steadyBeats >= beatsBeforeJudging)
		}
		if err != nil && ctx.Err() == nil {
			r.Log.WarnContext(ctx, "cannot keep watch over the tasks", "error", err)
			steadyBeats = 0
		}
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

func (r *Runner) runningIDs() map[int64]bool {
	ids := map[int64]bool{}
	for job := range r.running.Range {
		ids[job.(*rivertype.JobRow).ID] = true
	}
	return ids
}

// beat also stops the work on a job that is gone, so that it holds no worker.
func (r *Runner) beat(ctx context.Context) error {
	for job, cancel := range r.running.Range {
		exists, err := r.Store.Beat(ctx, job.(*rivertype.JobRow).ID)
		if err != nil {
			return err
		}
		if !exists {
			cancel.(context.CancelCauseFunc)(ErrUnwanted)
		}
	}
	return nil
}

func (r *Runner) handBackSilent(ctx context.Context, self string, judgeOthers bool) error {
	silent, err := r.Store.SilentJobs(ctx)
	if err != nil {
		return err
	}
	running := r.runningIDs()
	for _, job := range silent {
		isOwn := len(job.AttemptedBy) > 0 && job.AttemptedBy[len(job.AttemptedBy)-1] == self
		if running[job.ID] || !isOwn && !judgeOthers {
			continue
		}
		cause := errDied
		if isOwn {
			cause = errUnrecorded
		} else if isLastChance(job) && !store.NotesOf(job).Begun {
			cause = errNotBegun
		}
		if err := r.Store.HandBack(ctx, job, cause); err != nil {
			return err
		}
	}
	return nil
}
