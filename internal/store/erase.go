package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm/clause"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// LockSubmission keeps the submission with an id, or that of the entry with the id, from changing until the transaction ends.
func (s *Store) LockSubmission(ctx context.Context, id string) error {
	return s.exec(ctx, "UPDATE submissions SET status = status WHERE id = ? OR entry_id = ?", id, id)
}

// FilesOf lists the hashes of the files that an entry and a submission use or have claimed. Either id may be "".
func (s *Store) FilesOf(ctx context.Context, entryID, submissionID string) ([]string, error) {
	return scan[[]string](s.with(ctx).Raw(`SELECT hash FROM (
		SELECT hash FROM media WHERE entry_id = @entry UNION SELECT thumbnail FROM media WHERE entry_id = @entry
		UNION SELECT upload FROM entries WHERE id = @entry
		UNION SELECT upload FROM submissions WHERE id = @submission UNION SELECT checked FROM submissions WHERE id = @submission
		UNION SELECT hash FROM files WHERE claimed_for = @submission AND claimed_for <> ''
	) AS used WHERE hash <> ''`, map[string]any{"entry": entryID, "submission": submissionID}))
}

// ReleaseFiles ends the claims on files that were made for a submission or up to a given time, so that RemoveReleasedFiles
// takes those that nothing uses. Any other claim is for other work, and stands.
func (s *Store) ReleaseFiles(ctx context.Context, submissionID string, hashes []string, claimedUpTo time.Time) error {
	const isOwn = "files.claimed_at <= ? OR (files.claimed_for = ? AND files.claimed_for <> '')"
	rows := lists.Map(lists.SortedSet(hashes), func(hash string) fileRow { return fileRow{Hash: hash} })
	release := clause.OnConflict{
		Columns: []clause.Column{{Name: "hash"}}, DoUpdates: clause.AssignmentColumns([]string{"claimed_at"}),
		Where: clause.Where{Exprs: []clause.Expression{clause.Expr{SQL: isOwn, Vars: []any{claimedUpTo.UnixMilli(), submissionID}}}},
	}
	return s.table(ctx, "files").Clauses(release).CreateInBatches(rows, s.batchSize()).Error
}

// RemoveReleasedFiles is RemoveUnusedFiles for the files that nobody claims.
func (s *Store) RemoveReleasedFiles(ctx context.Context, remove Remover) error {
	return s.RemoveUnusedFiles(ctx, time.UnixMilli(1), remove)
}

// Erase deletes every row that belongs to a purge's entry and submission, or was made from them. It belongs inside ChangeBoards.
func (s *Store) Erase(ctx context.Context, purge benchmark.Purge) error {
	statements := []string{"DELETE FROM submissions WHERE id = @submission", "DELETE FROM acts WHERE subject = @submission AND subject <> ''"}
	if purge.EntryID != "" {
		statements = append(statements,
			"DELETE FROM acts WHERE subject = @entry OR subject IN (SELECT id FROM corrections WHERE entry_id = @entry)",
			"DELETE FROM corrections WHERE entry_id = @entry",
			// Its samples, media, scorings and places on revisions go with it.
			"DELETE FROM entries WHERE id = @entry")
	}
	if purge.WasPublic() {
		// One revision's analyses grow from another's, so any may hold the entry's words. All are worked out again.
		statements = append(statements, "DELETE FROM analyses WHERE revision_id IN (SELECT id FROM revisions WHERE benchmark_id = @benchmark)")
	}
	ids := map[string]any{"entry": purge.EntryID, "submission": purge.SubmissionID, "benchmark": purge.BenchmarkID}
	if err := s.execAll(ctx, ids, statements...); err != nil {
		return err
	}
	return s.FinishTask(ctx, ScoreTaskOf(purge.SubmissionID))
}

// RewriteCause is for taking a purged entry's name out of a revision's cause, which otherwise never changes.
func (s *Store) RewriteCause(ctx context.Context, revisionID int64, cause string) error {
	return s.exec(ctx, "UPDATE revisions SET cause = ? WHERE id = ?", cause, revisionID)
}

// WipeDeletedRows leaves no trace of deleted rows in SQLite's files, by writing the database anew. Writers wait meanwhile.
// secure_delete would miss the copies that were left behind before it was set. PostgreSQL's own vacuuming is its operator's to run.
func (s *Store) WipeDeletedRows(ctx context.Context) error {
	if s.postgres {
		return nil
	}
	if err := s.awaitReaders(ctx); err != nil {
		return err
	}
	if err := s.exec(ctx, "VACUUM"); err != nil {
		// A full disk would pass for an outage, and be filled again every few seconds with nobody told.
		return fmt.Errorf("cannot write the database anew: %v", err) //nolint:errorlint // see above
	}
	checkpoint, err := scan[struct{ Busy bool }](s.with(ctx).Raw("PRAGMA wal_checkpoint(TRUNCATE)"))
	if checkpoint.Busy {
		return errLongRead
	}
	return err
}

var errLongRead = errors.New("cannot empty the database's journal while a long read, such as a backup, is under way")

// awaitReaders fails if a read that has begun goes on for seconds. The journal could then not be emptied, and each VACUUM
// would add a copy of the database to it. Unlike emptying it, asking holds up no writer.
func (s *Store) awaitReaders(ctx context.Context) error {
	written := -1
	for deadline := time.Now().Add(3 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		journal, err := scan[struct{ Log, Checkpointed int }](s.with(ctx).Raw("PRAGMA wal_checkpoint(PASSIVE)"))
		if err != nil {
			return err
		}
		// It is -1 while another checkpoint runs, and shrinks when the journal starts again.
		if written < 0 || journal.Log < written {
			written = journal.Log
		}
		if written >= 0 && journal.Checkpointed >= written {
			return nil
		}
	}
	return errLongRead
}
