-- +goose Up

-- Work on its way into River's queue, from an earlier release or from a backup. It is empty once the database is open.
CREATE TABLE saved_tasks (
    name TEXT NOT NULL,
    subject TEXT NOT NULL,
    queue TEXT NOT NULL
);
INSERT INTO saved_tasks (name, subject, queue)
SELECT kind, subject, CASE kind WHEN 'notify' THEN 'upkeep' ELSE 'large' END FROM tasks WHERE kind <> 'import';

-- The open data sets that the site still lacks. One with a failure waits for the next start.
CREATE TABLE imports (
    name TEXT PRIMARY KEY,
    failure TEXT NOT NULL
);
INSERT INTO imports (name, failure) SELECT subject, '' FROM tasks WHERE kind = 'import';

DROP TABLE tasks;
