-- +goose Up

-- The wording that a correction says its text is the same as.
ALTER TABLE corrections ADD COLUMN same_as TEXT NOT NULL DEFAULT '';
