-- +goose Up

-- What clients' addresses are hashed with, unless the operator gives a secret. Backups leave it out.
CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- These were hashed without one, so the addresses could be found by trying them all.
DELETE FROM hits;
