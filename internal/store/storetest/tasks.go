package storetest

import (
	"testing"
	"time"

	"github.com/riverqueue/river/riverdriver"

	"cultureboard/internal/store"
)

// Die leaves a task as a program does that began it a while ago, and was killed. It must be the next in its queue.
func Die(tb testing.TB, s *store.Store, task store.Task) {
	tb.Helper()
	if err := s.NoteBegun(tb.Context(), DieBeforeBeginning(tb, s, task)); err != nil {
		tb.Fatal(err)
	}
}

// DieBeforeBeginning is Die for a program that had only taken the task.
func DieBeforeBeginning(tb testing.TB, s *store.Store, task store.Task) (jobID int64) {
	tb.Helper()
	queue := s.RiverDriver().GetExecutor()
	taken, err := queue.JobGetAvailable(tb.Context(), &riverdriver.JobGetAvailableParams{
		ClientID: "a dead program", MaxAttemptedBy: 10, MaxToLock: 1, Queue: task.InsertOpts().Queue, Now: new(time.Now().Add(time.Second)),
	})
	if err != nil || len(taken.Jobs) != 1 {
		tb.Fatalf("cannot take %+v: %v", task, err)
	}
	_, err = queue.JobUpdateFull(tb.Context(), &riverdriver.JobUpdateFullParams{
		ID: taken.Jobs[0].ID, AttemptedAtDoUpdate: true, AttemptedAt: new(time.Now().Add(-2 * store.Lease)),
	})
	if err != nil {
		tb.Fatal(err)
	}
	return taken.Jobs[0].ID
}
