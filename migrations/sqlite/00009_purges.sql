-- +goose Up

-- What is left of an entry or a submission that was removed for good. None of it is the submitter's words.
CREATE TABLE purges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    benchmark_id TEXT NOT NULL REFERENCES benchmarks (id) ON DELETE CASCADE,
    entry_id TEXT NOT NULL,
    submission_id TEXT NOT NULL,
    reason TEXT NOT NULL,
    -- Digests by which an import knows not to bring the entry back.
    fingerprint TEXT NOT NULL,
    row_key TEXT NOT NULL,
    -- It is finished once its files are deleted.
    finished BOOLEAN NOT NULL,
    created_at DATETIME NOT NULL,
    -- JSON lists: the numbers of the revisions that it stood on, and the keys of the previews that each replica must delete.
    revisions BLOB NOT NULL,
    previews BLOB NOT NULL
);
