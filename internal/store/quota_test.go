package store_test

import (
	"database/sql"
	"io/fs"
	"path/filepath"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/migrations"
)

func TestSubmissionsFromBeforeTheQuotasAreCountedAndRejectedOnesExpire(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx := t.Context()
		driver, address, dialect, folder := "sqlite", filepath.Join(config.DataDir, "cultureboard.db"), goose.DialectSQLite3, "sqlite"
		if config.DatabaseURL != "" {
			driver, address, dialect, folder = "pgx", config.DatabaseURL, goose.DialectPostgres, "postgres"
		}
		db, openErr := sql.Open(driver, address)
		files, filesErr := fs.Sub(migrations.Files, folder)
		check(t, openErr, filesErr)
		provider, err := goose.NewProvider(dialect, db, files)
		check(t, err)
		const beforeQuotas = 7
		_, err = provider.UpTo(ctx, beforeQuotas)
		check(t, err)
		statements := []string{
			`INSERT INTO benchmarks VALUES ('b', false, '2025-01-01')`,
			`INSERT INTO versions (benchmark_id, label, created_at, content) VALUES ('b', '1', '2025-01-01', '{}')`,
		}
		for _, id := range []string{"'rejected'", "'published'"} {
			statements = append(statements,
				`INSERT INTO entries VALUES (`+id+`, 'b', '', '', '', '', '', '', '', '', '', '', '', '2025-01-01')`,
				`INSERT INTO samples VALUES (`+id+`, 'p', '0', '{"text":"Made up"}', '{}')`,
				`INSERT INTO submissions VALUES (`+id+`, 'b', 1, '', '', `+id+`, '', '', '', '', '', '', '', '', '', '', '[]', `+
					id+`, '', `+id+`, 0, '2025-01-01')`)
		}
		for _, statement := range statements {
			_, err := db.ExecContext(ctx, statement)
			check(t, err)
		}
		check(t, db.Close())

		s := storetest.Open(t, config)
		rejected, _, rejectedErr := s.Submission(ctx, "rejected")
		published, _, publishedErr := s.Submission(ctx, "published")
		used, usedErr := s.Unpublished(ctx, "nobody")
		samples, samplesErr := s.Samples(ctx, "rejected")
		check(t, rejectedErr, publishedErr, usedErr, samplesErr)
		if left := time.Until(rejected.ExpiresAt).Round(time.Hour); left != 30*24*time.Hour || !published.ExpiresAt.IsZero() {
			t.Errorf("the rejected one has %v left, and the published one expires at %v", left, published.ExpiresAt)
		}
		if used != (store.Unpublished{Site: 20}) || samples[0].Text != "Made up" {
			t.Errorf("%+v is counted, and the uncompressed sample reads as %+v", used, samples)
		}
	})
}
