package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cultureboard/internal/benchmark"
)

// Restoration is a dump, and what goes with restoring it.
type Restoration struct {
	Dump   fs.FS
	Schema int64
	// Seeded names the benchmarks that a new site is given, which may be overwritten.
	Seeded []string
	// Finish sees the restored rows before they are committed. An error from it undoes everything.
	Finish func(tx *Store) error
}

// Restore fills an empty database, wholly or not at all.
func (s *Store) Restore(ctx context.Context, r Restoration) (err error) {
	latest, err := s.Schema(ctx)
	if err != nil {
		return err
	}
	if r.Schema > latest {
		return benchmark.Errorf(benchmark.Conflict, "it was written by a newer release (schema %d; this one knows %d); upgrade cultureboard", r.Schema, latest)
	}
	if r.Schema < latest {
		scratch, err := os.MkdirTemp("", "cultureboard-restore-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		if err := upgradeDump(ctx, r.Dump, r.Schema, scratch); err != nil {
			return err
		}
		r.Dump = os.DirFS(scratch)
	}
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.lockEmpty(ctx, r.Seeded); err != nil {
			return err
		}
		before, err := tx.Generation(ctx)
		if err != nil {
			return err
		}
		if err := tx.load(ctx, r.Dump); err != nil {
			return err
		}
		if err := tx.exec(ctx, "UPDATE site SET generation = generation + ?", before+1); err != nil {
			return err
		}
		if err := tx.queueSavedTasks(ctx); err != nil {
			return err
		}
		if err := tx.advanceSequences(ctx); err != nil {
			return err
		}
		return r.Finish(tx)
	})
}

// lockEmpty keeps other writers out, and fails if the database has anything that a new site has not.
func (s *Store) lockEmpty(ctx context.Context, seeded []string) error {
	tables, err := s.tables(ctx)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if s.postgres {
			if err := s.exec(ctx, "LOCK TABLE "+quoted(table)+" IN EXCLUSIVE MODE"); err != nil {
				return err
			}
		}
		own := s.table(ctx, table)
		switch table {
		case "benchmarks":
			own = own.Where("id NOT IN ?", seeded)
		case "versions":
			own = own.Where("id NOT IN (SELECT version_id FROM revisions)")
		case "revisions":
			own = own.Where("number > 1")
		case "site", "entries", "scorings", "revision_scorings", "analyses", "imports", "hits", "files":
			continue // whatever matters in these shows in another table too
		}
		var count int64
		if err := own.Count(&count).Error; err != nil {
			return err
		}
		if count > 0 {
			return benchmark.Errorf(benchmark.Conflict, "the database is not empty: it has %s of its own; name a new data folder or database", table)
		}
	}
	return nil
}

// advanceSequences makes new ids follow the restored ones, as SQLite does by itself. None goes back, since a rollback would not undo that.
func (s *Store) advanceSequences(ctx context.Context) error {
	if !s.postgres {
		return nil
	}
	var serials []struct{ TableName, ColumnName string }
	err := s.with(ctx).Raw(`SELECT table_name::text, column_name::text FROM information_schema.columns
		WHERE table_schema = current_schema() AND (column_default LIKE 'nextval(%' OR is_identity = 'YES')`).Scan(&serials).Error
	if err != nil {
		return err
	}
	for _, serial := range serials {
		table := quoted(serial.TableName)
		statement := fmt.Sprintf(`SELECT setval(name, GREATEST(nextval(name), (SELECT MAX(%s) FROM %s)))
			FROM (SELECT pg_get_serial_sequence(?, ?) AS name) AS serial`, quoted(serial.ColumnName), table)
		if err := s.exec(ctx, statement, table, serial.ColumnName); err != nil {
			return err
		}
	}
	return nil
}

// upgradeDump loads an older dump into a SQLite database of its own schema, migrates that, and dumps it into the folder.
func upgradeDump(ctx context.Context, dump fs.FS, schema int64, folder string) (err error) {
	scratch, err := connect(Config{DataDir: folder})
	if err != nil {
		return err
	}
	opened := []io.Closer{scratch}
	defer func() {
		for _, each := range opened {
			err = errors.Join(err, each.Close())
		}
	}()
	provider, err := scratch.migrations()
	if err != nil {
		return err
	}
	if _, err := provider.UpTo(ctx, schema); err != nil {
		return err
	}
	if err := scratch.Transaction(ctx, func(tx *Store) error { return tx.load(ctx, dump) }); err != nil {
		return err
	}
	if err := scratch.migrateUp(ctx, provider); err != nil {
		return err
	}
	return scratch.Dump(ctx, func(name string) (io.Writer, error) {
		file, err := os.Create(filepath.Join(folder, name))
		if err == nil {
			opened = append(opened, file)
		}
		return file, err
	})
}
