-- +goose Up

-- checked is the hash of a file of checked results, which a submission has until it is scored.
ALTER TABLE submissions ADD COLUMN checked TEXT NOT NULL DEFAULT '';
CREATE INDEX submissions_by_checked ON submissions (checked);

-- For the quotas: a pseudonym of the sender's address, until publication, and the bytes of a submission's files and rows.
ALTER TABLE submissions ADD COLUMN address_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN stored_bytes INTEGER NOT NULL DEFAULT 0;

-- Rejected submissions were kept for good. They now get 30 days, from today.
UPDATE submissions SET expires_at = CAST(strftime('%s', 'now') AS INTEGER) * 1000 + 2592000000 WHERE status = 'rejected' AND expires_at = 0;

-- The database does not know the size of an upload, so an earlier submission counts without it.
UPDATE submissions SET stored_bytes =
    (SELECT COALESCE(SUM(length(common) + length(evidence)), 0) FROM samples WHERE samples.entry_id = submissions.entry_id) +
    (SELECT COALESCE(SUM(size), 0) FROM media WHERE media.entry_id = submissions.entry_id)
WHERE status = 'in_review' OR expires_at <> 0;
