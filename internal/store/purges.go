package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"gorm.io/gorm"

	"cultureboard/internal/benchmark"
)

type purgeRow struct {
	ID             int64
	BenchmarkID    string
	EntryID        string
	SubmissionID   string
	WholeBenchmark string
	Reason         string
	Fingerprint    string
	RowKey         string
	Finished       bool
	CreatedAt      time.Time
	Revisions      []byte
	Previews       []byte
}

// PurgedEntry is how an import recognises an entry that it must not bring back.
type PurgedEntry struct {
	Fingerprint string
	// RowKey is a digest of the model and variant. It is "" for an entry that was uploaded.
	RowKey string
}

// AddPurge stores the note of a purge, with the keys of the previews that are to be deleted. It gives the note as it is stored.
func (s *Store) AddPurge(ctx context.Context, purge benchmark.Purge, entry PurgedEntry, previews []string) (benchmark.Purge, error) {
	row := purgeRow{
		BenchmarkID: purge.BenchmarkID, EntryID: purge.EntryID, SubmissionID: purge.SubmissionID, Reason: purge.Reason,
		WholeBenchmark: purge.WholeBenchmark, Fingerprint: entry.Fingerprint, RowKey: entry.RowKey,
	}
	var revisionsErr, previewsErr error
	row.Revisions, revisionsErr = json.Marshal(purge.Revisions)
	row.Previews, previewsErr = json.Marshal(previews)
	if err := errors.Join(revisionsErr, previewsErr); err != nil {
		return purge, err
	}
	err := s.table(ctx, "purges").Create(&row).Error
	purge.ID, purge.CreatedAt = row.ID, row.CreatedAt
	return purge, err
}

func readPurges(query *gorm.DB) ([]benchmark.Purge, error) {
	rows, err := find[purgeRow](query.Table("purges").
		Select("id", "benchmark_id", "entry_id", "submission_id", "whole_benchmark",
			"reason", "created_at", "revisions").Order("id"))
	if err != nil {
		return nil, err
	}
	purges := make([]benchmark.Purge, len(rows))
	for i, row := range rows {
		purges[i] = benchmark.Purge{
			ID: row.ID, BenchmarkID: row.BenchmarkID, EntryID: row.EntryID, SubmissionID: row.SubmissionID,
			WholeBenchmark: row.WholeBenchmark, Reason: row.Reason, CreatedAt: row.CreatedAt.UTC(),
		}
		if err := json.Unmarshal(row.Revisions, &purges[i].Revisions); err != nil {
			return nil, err
		}
	}
	return purges, nil
}

// Purges lists all purges, oldest first.
func (s *Store) Purges(ctx context.Context) ([]benchmark.Purge, error) { return s.PurgesAfter(ctx, 0) }

// PurgesAfter lists the purges that came after the one with an id, oldest first.
func (s *Store) PurgesAfter(ctx context.Context, id int64) ([]benchmark.Purge, error) {
	return readPurges(s.with(ctx).Where("id > ?", id))
}

// PurgeOf finds the purge of the entry or submission with an id.
func (s *Store) PurgeOf(ctx context.Context, id string) (benchmark.Purge, bool, error) {
	if id == "" {
		return benchmark.Purge{}, false, nil
	}
	return first(readPurges(s.with(ctx).Where("entry_id = ? OR submission_id = ?", id, id)))
}

// PurgedEntries lists the published entries that a benchmark has lost to purges.
func (s *Store) PurgedEntries(ctx context.Context, benchmarkID string) ([]PurgedEntry, error) {
	return find[PurgedEntry](s.table(ctx, "purges").Where("benchmark_id = ? AND fingerprint <> ''", benchmarkID))
}

// PurgedPreviews lists the keys of the previews that a purged entry's samples may have had.
func (s *Store) PurgedPreviews(ctx context.Context, purgeID int64) (keys []string, err error) {
	row, err := take[purgeRow](s.table(ctx, "purges").Select("previews").Where("id = ?", purgeID), "purge")
	if err == nil {
		err = json.Unmarshal(row.Previews, &keys)
	}
	return keys, err
}

// UnfinishedPurges lists the ids of the purges whose files may still be stored.
func (s *Store) UnfinishedPurges(ctx context.Context) ([]int64, error) {
	return scan[[]int64](s.table(ctx, "purges").Select("id").Where("NOT finished"))
}

// FinishPurges notes that nothing is left of some purges.
func (s *Store) FinishPurges(ctx context.Context, ids []int64) error {
	return s.table(ctx, "purges").Where("id IN ?", ids).Update("finished", true).Error
}
