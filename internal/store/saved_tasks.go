package store

import (
	"context"
	"encoding/json"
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
		if err := s.Enqueue(ctx, task); err != nil {
			return err
		}
	}
	return nil
}

// takeOverTasks is queueSavedTasks for a database that is being opened. Most have nothing to take over, and are not written to.
func (s *Store) takeOverTasks(ctx context.Context) error {
	const query = "SELECT EXISTS (SELECT 1 FROM " + savedTasks + ") OR EXISTS (SELECT 1 FROM river_job WHERE queue = 'default')"
	if found, err := scan[bool](s.with(ctx).Raw(query)); !found {
		return err
	}
	return s.Transaction(ctx, func(tx *Store) error { return tx.queueSavedTasks(ctx) })
}
