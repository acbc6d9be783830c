// Package storetest gives tests empty databases of both kinds.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
)

// PostgresVariable names the environment variable that holds the URL of a PostgreSQL for tests.
const PostgresVariable = "CULTUREBOARD_TEST_POSTGRES"

// SQLite describes an empty SQLite database.
func SQLite(tb testing.TB) store.Config { return store.Config{DataDir: tb.TempDir()} }

// Postgres describes an empty schema of its own, which is dropped after the test.
func Postgres(tb testing.TB) store.Config {
	tb.Helper()
	address, err := url.Parse(os.Getenv(PostgresVariable))
	if err != nil || address.String() == "" {
		tb.Skipf("needs PostgreSQL: set %s to its URL", PostgresVariable)
	}
	admin, err := sql.Open("pgx", address.String())
	if err != nil {
		tb.Fatal(err)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	if _, err := admin.ExecContext(tb.Context(), "CREATE SCHEMA "+schema); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if _, err := admin.Exec("DROP SCHEMA " + schema + " CASCADE"); err != nil { //nolint:noctx // the test's context has ended
			tb.Error(err)
		}
		_ = admin.Close()
	})
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return store.Config{DataDir: tb.TempDir(), DatabaseURL: address.String()}
}

// Both runs a test on an empty database of each kind.
func Both(t *testing.T, test func(t *testing.T, config store.Config)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Open opens a database for the length of a test.
func Open(tb testing.TB, config store.Config) *store.Store {
	tb.Helper()
	opened, err := store.Open(tb.Context(), config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = opened.Close() })
	return opened
}

// Exec runs a statement behind the store's back. Whatever has read the database before may still hold the old rows.
func Exec(tb testing.TB, config store.Config, statement string, args ...any) {
	tb.Helper()
	driver, address := "sqlite", filepath.Join(config.DataDir, "cultureboard.db")+"?_pragma=busy_timeout(60000)"
	if config.DatabaseURL != "" {
		driver, address = "pgx", config.DatabaseURL
	}
	db, err := sql.Open(driver, address)
	if err != nil {
		tb.Fatal(err)
	}
	_, err = db.ExecContext(tb.Context(), statement, args...)
	if err := errors.Join(err, db.Close()); err != nil {
		tb.Fatal(err)
	}
}

// ShiftFormulas makes the stored scorings those of a release whose formula numbers are lower (−1) or higher (+1) than this one's.
func ShiftFormulas(tb testing.TB, config store.Config, by int) {
	tb.Helper()
	Exec(tb, config, "UPDATE scorings SET formula = formula + $1 WHERE entry_id IN (SELECT id FROM entries WHERE evidence <> 'reported')", by)
}

// ScoredByOlderFormula puts a benchmark in place of its stored version of the same label, and lowers the formula numbers.
// The stored scorings are then not what the stored evidence comes to, just as after a release that has changed a formula.
func ScoredByOlderFormula(tb testing.TB, config store.Config, today *benchmark.Benchmark) {
	tb.Helper()
	content, err := json.Marshal(today)
	if err != nil {
		tb.Fatal(err)
	}
	Exec(tb, config, "UPDATE versions SET content = $1 WHERE benchmark_id = $2 AND label = $3", content, today.ID, today.Version)
	ShiftFormulas(tb, config, -1)
}
