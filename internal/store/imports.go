package store

import "context"

// ImportTask is the task that adds one open data set.
const ImportTask = "import"

// Import is the task for the data set of that name.
func Import(name string) Task { return Task{Name: ImportTask, Subject: name, Queue: ImportQueue} }

type importRow struct{ Name, Failure string }

// Imports names the data sets that are wanted and not there yet. It maps each to why it failed, or to "".
func (s *Store) Imports(ctx context.Context) (map[string]string, error) {
	rows, err := find[importRow](s.table(ctx, "imports"))
	failures := map[string]string{}
	for _, row := range rows {
		failures[row.Name] = row.Failure
	}
	return failures, err
}

// AddImport notes that a data set is wanted, unless that is noted already.
func (s *Store) AddImport(ctx context.Context, name string) error {
	_, err := s.addIfNew(ctx, "imports", &importRow{Name: name})
	return err
}

// EndImport notes that a data set is there or, with a failure, why it is not.
func (s *Store) EndImport(ctx context.Context, name, failure string) error {
	if failure == "" {
		return s.exec(ctx, "DELETE FROM imports WHERE name = ?", name)
	}
	return s.exec(ctx, "UPDATE imports SET failure = ? WHERE name = ?", failure, name)
}

// RetryImports makes the imports that have failed as new.
func (s *Store) RetryImports(ctx context.Context) error {
	return s.exec(ctx, "UPDATE imports SET failure = '' WHERE failure <> ''")
}
