package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm/clause"

	"cultureboard/internal/lists"
)

type fileRow struct {
	Hash       string
	ClaimedAt  int64
	ClaimedFor string
}

// ClaimLasts is how long a file that nothing uses is kept for the work that claimed it.
const ClaimLasts = 24 * time.Hour

// LiveClaimsSince is the time after which a claim is taken for that of work in progress. A mark of ExpectLateWrites is older.
func LiveClaimsSince() time.Time { return time.Now().Add(-ClaimLasts / 2) }

// ErrClaimEnded means that a file may have been deleted since it was stored. Storing it again mends that.
var ErrClaimEnded = errors.New("a file went missing as it was stored")

// ClaimFiles notes that files have just been stored for a use that is not committed yet: a submission's scoring, or else "".
func (s *Store) ClaimFiles(ctx context.Context, submissionID string, hashes []string) error {
	return s.claimFiles(ctx, hashes, fileRow{ClaimedAt: inMillis(0), ClaimedFor: submissionID}, clause.OnConflict{
		Columns: []clause.Column{{Name: "hash"}}, DoUpdates: clause.AssignmentColumns([]string{"claimed_at", "claimed_for"}),
	})
}

// ExpectLateWrites has deleted files cleared away again in an hour, since storage may yet finish a write that was broken off.
// It renews no claim, and makes none that ConfirmClaims would take.
func (s *Store) ExpectLateWrites(ctx context.Context, hashes []string) error {
	return s.claimFiles(ctx, hashes, fileRow{ClaimedAt: inMillis(time.Hour - ClaimLasts)}, clause.OnConflict{DoNothing: true})
}

func (s *Store) claimFiles(ctx context.Context, hashes []string, claim fileRow, ifKnown clause.OnConflict) error {
	// Sorted, so that two claims cannot wait for each other's rows.
	rows := lists.Map(lists.SortedSet(hashes), func(hash string) fileRow { return fileRow{hash, claim.ClaimedAt, claim.ClaimedFor} })
	return s.table(ctx, "files").Clauses(ifKnown).CreateInBatches(rows, 500).Error
}

// ConfirmClaims belongs in the transaction that commits the use of claimed files, and keeps them until it ends. A file has one
// claim for all who store it, so a purge of other work with the same file can end it. That gives ErrClaimEnded.
func (s *Store) ConfirmClaims(ctx context.Context, hashes []string) error {
	for batch := range slices.Chunk(lists.SortedSet(hashes), 500) {
		claims := s.table(ctx, "files").Select("hash").Where("hash IN ? AND claimed_at > ?", batch, LiveClaimsSince().UnixMilli())
		standing, err := scan[[]string](claims.Order("hash").Clauses(clause.Locking{Strength: clause.LockingStrengthShare}))
		if err != nil {
			return err
		}
		if len(standing) < len(batch) {
			return ErrClaimEnded
		}
	}
	return nil
}

const unusedFile = `claimed_at < ?
	AND NOT EXISTS (SELECT 1 FROM media WHERE media.hash = files.hash)
	AND NOT EXISTS (SELECT 1 FROM media WHERE thumbnail = files.hash)
	AND NOT EXISTS (SELECT 1 FROM entries WHERE upload = files.hash)
	AND NOT EXISTS (SELECT 1 FROM submissions WHERE upload = files.hash)
	AND NOT EXISTS (SELECT 1 FROM submissions WHERE checked = files.hash)
	AND NOT EXISTS (SELECT 1 FROM study_files WHERE study_files.hash = files.hash)`

// Remover deletes a file from the file store.
type Remover func(ctx context.Context, hash string) error

// RemoveUnusedFiles calls remove for each file that nothing uses and nobody has claimed since a given time.
// It goes on past a file that is refused, and stops at one that gets no answer. The order is random, so that neither keeps others for long.
func (s *Store) RemoveUnusedFiles(ctx context.Context, claimedBefore time.Time, remove Remover) error {
	hashes, err := scan[[]string](s.table(ctx, "files").Select("hash").Where(unusedFile, claimedBefore.UnixMilli()).Order("random()"))
	if err != nil {
		return err
	}
	// Several failures in a row mean that the file store or the database is down, and one alone that a file is stuck.
	const maxInARow = 10
	var firstFailure error
	for at, inARow := 0, 0; at < len(hashes) && inARow < maxInARow && ctx.Err() == nil; at++ {
		began := time.Now()
		err := s.RemoveFileIfUnused(ctx, hashes[at], claimedBefore, remove)
		if errors.Is(err, context.DeadlineExceeded) {
			return err // The file store hangs, and would do so for each file.
		}
		inARow++
		if err == nil {
			inARow = 0
		}
		firstFailure = cmp.Or(firstFailure, err)
		if !s.postgres {
			// SQLite's one lock for writing has no line: others get it only if it is free when they look, ten times a second.
			time.Sleep(min(time.Since(began), 200*time.Millisecond))
		}
	}
	return cmp.Or(firstFailure, ctx.Err())
}

// RemoveFileIfUnused is RemoveUnusedFiles for one file. The file's row stays locked meanwhile, so whoever claims it next finds
// it gone and not half gone, unless the file store carries out a request that was given up.
func (s *Store) RemoveFileIfUnused(ctx context.Context, hash string, claimedBefore time.Time, remove Remover) error {
	return s.Transaction(ctx, func(tx *Store) error {
		const deletion = "DELETE FROM files WHERE hash = ? AND " + unusedFile + " RETURNING claimed_for"
		claimedFor, err := scan[[]string](tx.with(ctx).Raw(deletion, hash, claimedBefore.UnixMilli()))
		if err != nil || len(claimedFor) == 0 {
			return err
		}
		// Scoring that has not yet heard of its purge may still store the file, and then die.
		if claimedFor[0] != "" {
			if err := tx.ExpectLateWrites(ctx, []string{hash}); err != nil {
				return err
			}
		}
		if s.postgres {
			return remove(ctx, hash)
		}
		// On SQLite all other writing waits meanwhile.
		brief, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		return remove(brief, hash)
	})
}

// FilesInUse lists the hashes that a backup needs. Checked results are left out: they are deleted as soon as they are scored,
// which may be during the backup, and can be made again from the upload.
func (s *Store) FilesInUse(ctx context.Context) (hashes []string, err error) {
	return scan[[]string](s.with(ctx).Raw(`SELECT hash FROM (
		SELECT hash FROM media UNION SELECT thumbnail FROM media UNION SELECT upload FROM entries UNION SELECT upload FROM submissions
		UNION SELECT hash FROM study_files
	) AS used WHERE hash <> '' ORDER BY hash`))
}
