package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gorm.io/gorm/clause"
)

type fileRow struct {
	Hash      string
	ClaimedAt int64
}

// ClaimFiles notes that files have just been stored for a use that is not committed yet.
func (s *Store) ClaimFiles(ctx context.Context, hashes []string) error {
	return s.claimFiles(ctx, hashes, clause.OnConflict{
		Columns: []clause.Column{{Name: "hash"}}, DoUpdates: clause.AssignmentColumns([]string{"claimed_at"}),
	})
}

// ClaimUnknownFiles is ClaimFiles for those of the files that have no row. It renews no claim, since a purge
// leaves alone a file that was claimed lately.
func (s *Store) ClaimUnknownFiles(ctx context.Context, hashes []string) error {
	return s.claimFiles(ctx, hashes, clause.OnConflict{DoNothing: true})
}

func (s *Store) claimFiles(ctx context.Context, hashes []string, ifKnown clause.OnConflict) error {
	// Sorted, so that two claims cannot wait for each other's rows.
	var rows []fileRow
	for _, hash := range slices.Compact(slices.Sorted(slices.Values(hashes))) {
		rows = append(rows, fileRow{hash, inMillis(0)})
	}
	return s.table(ctx, "files").Clauses(ifKnown).CreateInBatches(rows, 500).Error
}

const unusedFile = `claimed_at < ?
	AND NOT EXISTS (SELECT 1 FROM media WHERE media.hash = files.hash)
	AND NOT EXISTS (SELECT 1 FROM media WHERE thumbnail = files.hash)
	AND NOT EXISTS (SELECT 1 FROM entries WHERE upload = files.hash)
	AND NOT EXISTS (SELECT 1 FROM submissions WHERE upload = files.hash)
	AND NOT EXISTS (SELECT 1 FROM submissions WHERE checked = files.hash)`

// RemoveUnusedFiles calls remove for each file that nothing uses and nobody has claimed since a given time.
// The file's row stays locked meanwhile, so whoever claims it next finds it gone and not half gone.
// A file that cannot be removed keeps no other. Their order is random, so that not even many such do so for long.
func (s *Store) RemoveUnusedFiles(ctx context.Context, claimedBefore time.Time, remove func(hash string) error) error {
	hashes, err := scan[[]string](s.table(ctx, "files").Select("hash").Where(unusedFile, claimedBefore.UnixMilli()).Order("random()"))
	if err != nil {
		return err
	}
	// Several failures in a row mean that the file store or the database is down, and one alone that a file is stuck.
	const maxInARow = 10
	var firstFailure error
	for at, inARow := 0, 0; at < len(hashes) && inARow < maxInARow && ctx.Err() == nil; at++ {
		inARow++
		if err := s.RemoveFileIfUnused(ctx, hashes[at], claimedBefore, remove); err == nil {
			inARow = 0
		} else if firstFailure == nil {
			firstFailure = err
		}
	}
	return cmp.Or(firstFailure, ctx.Err())
}

// RemoveFileIfUnused is RemoveUnusedFiles for one file.
func (s *Store) RemoveFileIfUnused(ctx context.Context, hash string, claimedBefore time.Time, remove func(hash string) error) error {
	return s.Transaction(ctx, func(tx *Store) error {
		deleted := tx.with(ctx).Exec("DELETE FROM files WHERE hash = ? AND "+unusedFile, hash, claimedBefore.UnixMilli())
		if deleted.Error != nil || deleted.RowsAffected == 0 {
			return deleted.Error
		}
		return remove(hash)
	})
}

// FilesInUse lists the hashes that a backup needs. Checked results are left out: they are deleted as soon as they are scored,
// which may be during the backup, and can be made again from the upload.
func (s *Store) FilesInUse(ctx context.Context) (hashes []string, err error) {
	return scan[[]string](s.with(ctx).Raw(`SELECT hash FROM (
		SELECT hash FROM media UNION SELECT thumbnail FROM media UNION SELECT upload FROM entries UNION SELECT upload FROM submissions
	) AS used WHERE hash <> '' ORDER BY hash`))
}
