package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

type submissionRow struct {
	ID          string
	BenchmarkID string
	VersionID   int64
	TokenHash   string
	KeyHash     string
	RequestHash string
	Details     benchmark.Details `gorm:"embedded"`
	Title       string
	Plan        string
	FileName    string
	Encoding    string
	Upload      string
	Checked     string
	StoredBytes int64
	AddressHash string
	Warnings    []byte
	Status      string
	Reason      string
	EntryID     string
	ExpiresAt   int64
	CreatedAt   time.Time
}

func toMillis(at time.Time) int64 {
	if at.IsZero() {
		return 0
	}
	return at.UnixMilli()
}

// AddSubmission stores a submission, unless the same request has made one already.
func (s *Store) AddSubmission(ctx context.Context, sub benchmark.Submission, keyHash, requestHash string) (added bool, err error) {
	warnings, err := json.Marshal(sub.Warnings)
	if err != nil {
		return false, err
	}
	return s.addIfNew(ctx, "submissions", &submissionRow{
		ID: sub.ID, BenchmarkID: sub.BenchmarkID, VersionID: sub.VersionID,
		Details: sub.Details, Title: sub.Title, Plan: sub.Plan,
		TokenHash: sub.TokenHash, KeyHash: keyHash, RequestHash: requestHash, FileName: sub.FileName, Upload: sub.Upload,
		Encoding: sub.Encoding, Checked: sub.Checked, StoredBytes: sub.StoredBytes, AddressHash: sub.AddressHash,
		Warnings: warnings, Status: string(sub.Status), ExpiresAt: toMillis(sub.ExpiresAt),
	})
}

func readSubmissions(query *gorm.DB) ([]benchmark.Submission, error) {
	var rows []submissionRow
	if err := query.Table("submissions").Order("created_at, id").Find(&rows).Error; err != nil {
		return nil, err
	}
	submissions := make([]benchmark.Submission, len(rows))
	for i, row := range rows {
		submissions[i] = benchmark.Submission{
			ID: row.ID, BenchmarkID: row.BenchmarkID, VersionID: row.VersionID,
			Details: row.Details, Title: row.Title, Plan: row.Plan,
			TokenHash: row.TokenHash, FileName: row.FileName, Upload: row.Upload,
			Encoding: row.Encoding, Checked: row.Checked, StoredBytes: row.StoredBytes, AddressHash: row.AddressHash,
			Status: benchmark.Status(row.Status), Reason: row.Reason, EntryID: row.EntryID, CreatedAt: row.CreatedAt.UTC(),
		}
		if row.ExpiresAt != 0 {
			submissions[i].ExpiresAt = time.UnixMilli(row.ExpiresAt).UTC()
		}
		if err := json.Unmarshal(row.Warnings, &submissions[i].Warnings); err != nil {
			return nil, err
		}
	}
	return submissions, nil
}

// Submission finds a submission by its id.
func (s *Store) Submission(ctx context.Context, id string) (benchmark.Submission, bool, error) {
	return first(readSubmissions(s.with(ctx).Where("id = ?", id)))
}

// SubmissionOfRequest finds the submission that a request has made before.
func (s *Store) SubmissionOfRequest(ctx context.Context, requestHash string) (benchmark.Submission, bool, error) {
	return first(readSubmissions(s.with(ctx).Where("request_hash = ?", requestHash)))
}

// SubmissionOfEntry finds the submission that an entry came from.
func (s *Store) SubmissionOfEntry(ctx context.Context, entryID string) (benchmark.Submission, bool, error) {
	return first(readSubmissions(s.with(ctx).Where("entry_id = ?", entryID)))
}

// KnowsKey reports whether an idempotency key has made a submission.
func (s *Store) KnowsKey(ctx context.Context, keyHash string) (bool, error) {
	return scan[bool](s.table(ctx, "submissions").Select("COUNT(*) > 0").Where("key_hash = ?", keyHash))
}

// Submissions lists those in a state, oldest first.
func (s *Store) Submissions(ctx context.Context, status benchmark.Status) ([]benchmark.Submission, error) {
	return readSubmissions(s.with(ctx).Where("status = ?", string(status)))
}

// MoveSubmission writes a submission's Status, Reason, EntryID and ExpiresAt, if it is still in the state that it was read in.
// Of two who try at once, one moves it.
func (s *Store) MoveSubmission(ctx context.Context, from benchmark.Status, to benchmark.Submission) (moved bool, err error) {
	changes := map[string]any{"status": string(to.Status), "reason": to.Reason, "entry_id": to.EntryID, "expires_at": toMillis(to.ExpiresAt)}
	if to.Status == benchmark.Published {
		changes["address_hash"] = "" // only the quota needed it
	}
	return affected(s.table(ctx, "submissions").Where("id = ? AND status = ?", to.ID, string(from)).Updates(changes))
}

// DeleteExpiredSubmissions deletes those whose time is up, with their entries and their history.
func (s *Store) DeleteExpiredSubmissions(ctx context.Context, at time.Time) error {
	const expired = "expires_at <> 0 AND expires_at <= ?"
	due, err := readSubmissions(s.with(ctx).Where(expired, at.UnixMilli()))
	for _, sub := range due {
		err = s.Transaction(ctx, func(tx *Store) error {
			// It may have been sent for review a moment ago.
			deleted := tx.with(ctx).Exec("DELETE FROM submissions WHERE id = ? AND "+expired, sub.ID, at.UnixMilli())
			if deleted.Error != nil || deleted.RowsAffected == 0 {
				return deleted.Error
			}
			return tx.execAll(ctx,
				map[string]any{"submission": sub.ID, "entry": sub.EntryID, "holder": benchmark.HolderOf(sub.ID)},
				"DELETE FROM entries WHERE id = @entry",
				// A study's version and entries go with their holder.
				"DELETE FROM benchmarks WHERE id = @holder",
				"DELETE FROM acts WHERE subject = @submission")
		})
		if err != nil {
			break
		}
	}
	return err
}

// WaitingEntries lists the entries of the undecided submissions to a version that only older formulas have scored.
func (s *Store) WaitingEntries(ctx context.Context, versionID int64, formula int) ([]benchmark.Entry, error) {
	rows, err := find[entryRow](s.table(ctx, "entries").
		Where("id IN (SELECT entry_id FROM submissions WHERE version_id = ? AND status IN (?, ?))",
			versionID, string(benchmark.Scored), string(benchmark.InReview)).
		Where("NOT EXISTS (SELECT 1 FROM scorings WHERE entry_id = entries.id AND version_id = ? AND formula >= ?)", versionID, formula).
		Order("created_at, id"))
	return lists.Map(rows, entryRow.public), err
}
