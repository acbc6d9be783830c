package store

import (
	"context"
	"encoding/json"

	"cultureboard/internal/benchmark"
)

// savedTasks is the table through which waiting work comes from an earlier release or a backup. River's own tables are
// in no backup, since they differ between the two databases and between River's releases.
const savedTasks = "saved_tasks"

// dumpTasks writes the queue as rows of savedTasks.
func (s *Store) dumpTasks(ctx context.Context, out *json.Encoder) error {
	states, err := s.Tasks(ctx)
	if err != nil {
		return err
	}
	for _, state := range states {
		if state.GivenUp {
			continue
		}
		if err := out.Encode([]string{state.Task.Name, state.Task.Subject, string(state.Task.Queue)}); err != nil {
			return err
		}
	}
	return nil
}

// queueSavedTasks moves saved tasks into the queue. It belongs inside a transaction.
func (s *Store) queueSavedTasks(ctx context.Context) error {
	tasks, err := scan[[]Task](s.with(ctx).Raw("DELETE FROM " + savedTasks + " RETURNING name, subject, queue"))
	if err != nil {
		return err
	}
	// Up to schema 7, River's default queue held copies of the tasks.
	if err := s.exec(ctx, "DELETE FROM river_job WHERE queue = 'default'"); err != nil {
		return err
	}
	for _, task := range tasks {
		if task.Queue, err = s.queueOfSaved(ctx, task); err != nil {
			return err
		}
		if err := s.Enqueue(ctx, task); err != nil {
			return err
		}
	}
	return nil
}

// queueOfSaved sorts out the work of a release that had one queue. The migration calls it all large, where a hung
// endpoint would hold the only worker.
func (s *Store) queueOfSaved(ctx context.Context, task Task) (Queue, error) {
	if task.Queue != LargeQueue {
		return task.Queue, nil
	}
	// Its subject is a submission or a version. Submissions that have checked results were given a queue when they came.
	const query = "SELECT version_id FROM submissions WHERE id = ? AND checked = '' UNION SELECT id FROM versions WHERE CAST(id AS TEXT) = ?"
	versionID, err := scan[int64](s.with(ctx).Raw(query, task.Subject, task.Subject))
	if err != nil || versionID == 0 {
		return task.Queue, err
	}
	b, err := s.Version(ctx, versionID)
	if err == nil && b.Protocol.Matcher == benchmark.EmbeddingMatcher {
		return NetworkQueue, nil
	}
	return task.Queue, err
}

// takeOverTasks is queueSavedTasks for a database that is being opened. Most have nothing to take over, and are not written to.
func (s *Store) takeOverTasks(ctx context.Context) error {
	const query = "SELECT EXISTS (SELECT 1 FROM " + savedTasks + ") OR EXISTS (SELECT 1 FROM river_job WHERE queue = 'default')"
	if found, err := scan[bool](s.with(ctx).Raw(query)); !found {
		return err
	}
	return s.Transaction(ctx, func(tx *Store) error { return tx.queueSavedTasks(ctx) })
}
