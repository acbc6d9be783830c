-- +goose Up

-- A study is a submission that brings its own benchmark. Until it is approved, its version and entries belong to a row of
-- benchmarks that no revision names.
ALTER TABLE benchmarks ADD COLUMN contributed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE entries ADD COLUMN study_id TEXT NOT NULL DEFAULT '';

-- A study's title, and as JSON what its author has said of its table.
ALTER TABLE submissions ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN plan TEXT NOT NULL DEFAULT '';

-- A study's files as they were sent. The part is table, references or benchmark.
CREATE TABLE study_files (
    submission_id TEXT NOT NULL REFERENCES submissions (id) ON DELETE CASCADE,
    part TEXT NOT NULL,
    name TEXT NOT NULL,
    encoding TEXT NOT NULL,
    hash TEXT NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (submission_id, part)
);
CREATE INDEX study_files_by_hash ON study_files (hash);

-- The id of the benchmark that went with a published study, where one was purged.
ALTER TABLE purges ADD COLUMN whole_benchmark TEXT NOT NULL DEFAULT '';

-- What a sender said the encoding of their results is, should those have to be checked again.
ALTER TABLE submissions ADD COLUMN encoding TEXT NOT NULL DEFAULT '';
