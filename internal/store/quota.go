package store

import (
	"context"

	"cultureboard/internal/benchmark"
)

// neverPublic picks submissions. What is not in review, and has no date for its deletion, is or was on a board.
const neverPublic = "status = 'in_review' OR expires_at <> 0"

// Unpublished is how many bytes the submissions take that have never been public.
type Unpublished struct{ Site, Address int64 }

// Unpublished adds up the whole site's, and those that came from the address with a pseudonym.
func (s *Store) Unpublished(ctx context.Context, addressHash string) (Unpublished, error) {
	return scan[Unpublished](s.with(ctx).Raw(`SELECT CAST(COALESCE(SUM(stored_bytes), 0) AS BIGINT) AS site,
		CAST(COALESCE(SUM(CASE WHEN address_hash = ? THEN stored_bytes END), 0) AS BIGINT) AS address
		FROM submissions WHERE `+neverPublic, addressHash))
}

// LargestUnpublished lists so many of the submissions that Unpublished adds up, largest first.
func (s *Store) LargestUnpublished(ctx context.Context, count int) ([]benchmark.Submission, error) {
	return readSubmissions(s.with(ctx).Where(neverPublic).Order("stored_bytes DESC").Limit(count))
}

// LockQuota makes transactions that add submissions take turns, so that together they pass no quota. In SQLite all do.
func (s *Store) LockQuota(ctx context.Context) error {
	if !s.postgres {
		return nil
	}
	return s.exec(ctx, "SELECT pg_advisory_xact_lock(hashtext('quota'))")
}

// RowBytes is about what a row takes besides its content: its header, and its key in the table and in an index.
const RowBytes = 128

// CountScored notes that a submission no longer needs its checked results, and that it takes some bytes of files
// besides the rows that it now has: those of its entry, or of a study's version and entries.
func (s *Store) CountScored(ctx context.Context, submissionID, entryID string, fileBytes int64) error {
	rowBytes, err := scan[int64](s.with(ctx).Raw(`WITH own AS (SELECT id FROM entries WHERE id = @entry OR benchmark_id = @holder)
	SELECT CAST(COALESCE(SUM(bytes + @row), 0) AS BIGINT) FROM (
		SELECT length(common) + length(evidence) + 2 * length(sample) AS bytes FROM samples WHERE entry_id IN (SELECT id FROM own)
		UNION ALL SELECT 2 * length(path) + 4 * length(hash) FROM media WHERE entry_id IN (SELECT id FROM own)
		UNION ALL SELECT length(raters) + length(tallies) + length(terms) FROM scorings WHERE entry_id IN (SELECT id FROM own)
		UNION ALL SELECT length(measures) + length(findings) FROM blocks
			WHERE scoring_id IN (SELECT id FROM scorings WHERE entry_id IN (SELECT id FROM own))
		UNION ALL SELECT length(content) FROM versions WHERE benchmark_id = @holder
	) AS sizes`, map[string]any{"row": RowBytes, "entry": entryID, "holder": benchmark.HolderOf(submissionID)}))
	if err != nil {
		return err
	}
	return s.exec(ctx, "UPDATE submissions SET checked = '', stored_bytes = ? WHERE id = ?", fileBytes+rowBytes, submissionID)
}
