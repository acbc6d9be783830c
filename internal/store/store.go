// Package store keeps benchmarks, evidence, scorings and revisions in SQLite or PostgreSQL. Only it imports GORM.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/glebarez/sqlite"
	"github.com/riverqueue/river"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"cultureboard/internal/benchmark"
)

// Config says where the database is: at DatabaseURL if that is set, and otherwise in a SQLite file in DataDir.
type Config struct {
	DataDir     string
	DatabaseURL string
	// Secret is what clients' addresses are hashed with. Without it, one that is kept in the database is used.
	Secret string
}

// Store is a database, or one transaction on it.
type Store struct {
	db       *gorm.DB
	postgres bool
	pool     *sql.DB
	// watchdog is nil with SQLite.
	watchdog *watchdog
	// queue does no jobs: package jobs has the client that does.
	queue  *river.Client[*sql.Tx]
	secret string
}

// Open connects, and brings the schema up to date.
func Open(ctx context.Context, config Config) (*Store, error) {
	s, err := connect(config)
	if err != nil {
		return nil, err
	}
	if err := s.prepare(ctx, config); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the database: %w", err), s.Close())
	}
	return s, nil
}

func (s *Store) prepare(ctx context.Context, config Config) (err error) {
	if err := s.migrate(ctx, config.DataDir); err != nil {
		return err
	}
	if err := s.takeOverTasks(ctx); err != nil {
		return err
	}
	s.secret = config.Secret
	if s.secret == "" {
		s.secret, err = s.storedSecret(ctx)
	}
	return err
}

func connect(config Config) (*Store, error) {
	s := &Store{postgres: config.DatabaseURL != ""}
	dialector, err := s.dialector(config)
	if err != nil {
		return nil, err
	}
	options := &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true, DisableAutomaticPing: true, NowFunc: now}
	if s.db, err = gorm.Open(dialector, options); err != nil {
		return nil, fmt.Errorf("cannot open the database: %w", err)
	}
	if s.pool, err = s.db.DB(); err != nil {
		return nil, err
	}
	const connections = 12
	s.pool.SetMaxOpenConns(connections)
	s.pool.SetMaxIdleConns(connections)
	s.queue, err = river.NewClient(s.RiverDriver(), &river.Config{Logger: slog.New(slog.DiscardHandler)})
	return s, err
}

func (s *Store) dialector(c Config) (gorm.Dialector, error) {
	if c.DatabaseURL != "" {
		if !strings.HasPrefix(c.DatabaseURL, "postgres://") && !strings.HasPrefix(c.DatabaseURL, "postgresql://") {
			return nil, benchmark.Errorf(benchmark.Invalid, "the database URL must start with postgres://; leave it out to use SQLite")
		}
		pool, watchdog, err := openPostgres(c.DatabaseURL)
		if err != nil {
			return nil, fmt.Errorf("cannot open the database: %w", err)
		}
		s.watchdog = watchdog
		return postgres.New(postgres.Config{Conn: pool}), nil
	}
	path, err := filepath.Abs(filepath.Join(c.DataDir, "cultureboard.db"))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(c.DataDir, 0o750); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	// Writers take the lock when they begin, so they wait for one another and never fail half way.
	// Adding _time_format would silently turn that off.
	return sqlite.Open(SQLiteAddress(path, "_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=foreign_keys(1)")), nil
}

// SQLiteAddress names a file to the driver, whatever letters its absolute path has, and on Windows too.
func SQLiteAddress(path, settings string) string {
	location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}
	return location.String()
}

// now is in UTC and in whole microseconds, which both databases give back unchanged.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// Close ends the connections.
func (s *Store) Close() error {
	if s.watchdog != nil {
		defer s.watchdog.stop()
	}
	return s.pool.Close()
}

// Transaction runs work on a Store that keeps all of its writes or none.
func (s *Store) Transaction(ctx context.Context, work func(tx *Store) error, options ...*sql.TxOptions) error {
	return s.with(ctx).Transaction(func(db *gorm.DB) error {
		tx := *s
		tx.db = db
		return work(&tx)
	}, options...)
}

// ChangeBoards is a Transaction that alters what the public sees. Such transactions take turns, and each raises the generation.
func (s *Store) ChangeBoards(ctx context.Context, work func(tx *Store) error) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.exec(ctx, "UPDATE site SET generation = generation + 1"); err != nil {
			return err
		}
		return work(tx)
	})
}

// Generation is a number that rises with every public change.
func (s *Store) Generation(ctx context.Context) (int64, error) {
	// Every request asks this, and raw SQL spares building the statement.
	return scan[int64](s.with(ctx).Raw("SELECT generation FROM site"))
}
