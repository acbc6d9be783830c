package store

import "context"

// ImportTask is the task that adds one open data set. It is claimed, leased and finished as any other, but has no job in
// the queue: only a server that was asked for the open data may do it, and one that has failed waits for the next start.
const ImportTask = "import"

// Import is the task for the data set of that name.
func Import(name string) Task { return Task{Name: ImportTask, Subject: name} }

// Imports gives, by the data set's name, the imports that are not done. One with a LastError has failed.
func (s *Store) Imports(ctx context.Context) (map[string]TaskState, error) {
	states, err := find[TaskState](s.table(ctx, "tasks").Where("kind = ?", ImportTask))
	byName := map[string]TaskState{}
	for _, state := range states {
		byName[state.Task.Subject] = state
	}
	return byName, err
}

// AddImport notes that a data set is wanted, unless that is noted already.
func (s *Store) AddImport(ctx context.Context, name string) error {
	_, err := s.addIfNew(ctx, "tasks", &TaskState{Task: Import(name)})
	return err
}

// RetryImports makes the imports that have failed as new, and leaves alone those that are under way.
func (s *Store) RetryImports(ctx context.Context) error {
	return s.exec(ctx, `UPDATE tasks SET holder = '', lease_until = 0, attempts = 0, last_error = ''
		WHERE kind = ? AND last_error <> ''`, ImportTask)
}
