-- +goose Up

-- The submission whose scoring last claimed the file, if any. A purge finds by it the media of scoring that was broken off.
ALTER TABLE files ADD COLUMN claimed_for TEXT NOT NULL DEFAULT '';
