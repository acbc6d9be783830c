package store

import (
	"context"
	"encoding/json"
	"time"

	"cultureboard/internal/benchmark"
)

type versionRow struct {
	ID          int64
	BenchmarkID string
	Label       string
	CreatedAt   time.Time
	Content     []byte
	Cause       string
}

// AddVersion stores a benchmark version, and the benchmark itself if it is new. Nothing shows until a revision names it.
func (s *Store) AddVersion(ctx context.Context, b *benchmark.Benchmark, demo bool, cause string) (versionID int64, err error) {
	content, err := json.Marshal(b)
	if err != nil {
		return 0, err
	}
	if _, err := s.addIfNew(ctx, "benchmarks", map[string]any{"id": b.ID, "demo": demo, "created_at": now()}); err != nil {
		return 0, err
	}
	row := versionRow{BenchmarkID: b.ID, Label: b.Version, Content: content, Cause: cause}
	err = s.table(ctx, "versions").Create(&row).Error
	return row.ID, err
}

// Version reads a benchmark version.
func (s *Store) Version(ctx context.Context, versionID int64) (*benchmark.Benchmark, error) {
	row, err := take[versionRow](s.table(ctx, "versions").Where("id = ?", versionID), "benchmark version")
	if err != nil {
		return nil, err
	}
	b := &benchmark.Benchmark{}
	return b, json.Unmarshal(row.Content, b)
}

// VersionCause is why a version was added.
func (s *Store) VersionCause(ctx context.Context, versionID int64) (cause string, err error) {
	return scan[string](s.table(ctx, "versions").Select("cause").Where("id = ?", versionID))
}

// PendingVersions lists the labels of a benchmark's versions that are still being scored.
func (s *Store) PendingVersions(ctx context.Context, benchmarkID string) (labels []string, err error) {
	return find[string](s.table(ctx, "versions").Select("label").Order("id").
		Where("benchmark_id = ? AND NOT EXISTS (SELECT 1 FROM revisions WHERE version_id = versions.id)", benchmarkID))
}

// VersionID finds a version by its label, and is 0 where there is none.
func (s *Store) VersionID(ctx context.Context, benchmarkID, label string) (int64, error) {
	return scan[int64](s.table(ctx, "versions").Select("id").Where("benchmark_id = ? AND label = ?", benchmarkID, label))
}

// DeleteVersion deletes a version that no revision names, with the scorings that were made on it.
func (s *Store) DeleteVersion(ctx context.Context, versionID int64) (deleted bool, err error) {
	const statement = "DELETE FROM versions WHERE id = ? AND NOT EXISTS (SELECT 1 FROM revisions WHERE version_id = versions.id)"
	return affected(s.with(ctx).Exec(statement, versionID))
}

// RemoveDemo deletes the made-up benchmarks with all that belongs to them, and lists their ids.
func (s *Store) RemoveDemo(ctx context.Context) (removed []string, err error) {
	if err := s.table(ctx, "benchmarks").Where("demo").Order("id").Pluck("id", &removed).Error; err != nil || len(removed) == 0 {
		return nil, err
	}
	return removed, s.ChangeBoards(ctx, func(tx *Store) error { return tx.exec(ctx, "DELETE FROM benchmarks WHERE demo") })
}
