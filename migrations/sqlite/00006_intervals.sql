-- +goose Up

-- When the revisions of earlier releases got the corrected intervals. It stays null on a site that had none.
ALTER TABLE site ADD COLUMN intervals_corrected_at DATETIME;
UPDATE site SET intervals_corrected_at = CURRENT_TIMESTAMP WHERE EXISTS (SELECT 1 FROM revisions);
