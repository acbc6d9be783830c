package store

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"

	"cultureboard/internal/benchmark"
	"cultureboard/migrations"
)

func (s *Store) migrations() (*goose.Provider, error) {
	dialect, folder := goose.DialectSQLite3, "sqlite"
	if s.postgres {
		dialect, folder = goose.DialectPostgres, "postgres"
	}
	files, err := fs.Sub(migrations.Files, folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, s.pool, files)
}

func (s *Store) migrate(ctx context.Context, dataDir string) (err error) {
	provider, err := s.migrations()
	if err != nil {
		return err
	}
	unlock, err := s.lockSchema(ctx, dataDir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()

	stored, latest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > latest {
		return benchmark.Errorf(benchmark.Conflict, "it was written by a newer release (schema %d; this one knows %d) and has not been touched; upgrade cultureboard", stored, latest)
	}
	if !s.postgres {
		if err := s.exec(ctx, "PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
	}
	return s.migrateUp(ctx, provider)
}

// migrateUp brings our tables and River's to the latest schema.
func (s *Store) migrateUp(ctx context.Context, provider *goose.Provider) error {
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	migrator, err := rivermigrate.New(s.RiverDriver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// lockSchema makes programs that start at the same moment migrate one after another.
func (s *Store) lockSchema(ctx context.Context, dataDir string) (unlock func() error, err error) {
	if !s.postgres {
		lock := flock.New(filepath.Join(dataDir, "cultureboard.lock"))
		_, err := lock.TryLockContext(ctx, 20*time.Millisecond)
		return lock.Unlock, err
	}
	holder, err := s.pool.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	if _, err := holder.ExecContext(ctx, "SELECT pg_advisory_xact_lock(hashtext('cultureboard schema ' || current_schema()))"); err != nil {
		return nil, errors.Join(err, holder.Rollback())
	}
	return holder.Rollback, nil
}
