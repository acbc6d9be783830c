package store

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
)

// PublishedEntry is an entry that is on a board, or once was.
type PublishedEntry struct {
	benchmark.Entry
	Fingerprint string
	// Imported is true where it has samples that nobody uploaded, so that an import or the demo made it.
	Imported bool
}

// PublishedEntries lists the entries of all of a benchmark's revisions, oldest first.
func (s *Store) PublishedEntries(ctx context.Context, benchmarkID string) ([]PublishedEntry, error) {
	rows, err := find[entryRow](s.table(ctx, "entries").Where("benchmark_id = ?", benchmarkID).
		Where("EXISTS (SELECT 1 FROM scorings JOIN revision_scorings ON scoring_id = scorings.id WHERE entry_id = entries.id)").
		Order("created_at, id"))
	return lists.Map(rows, func(row entryRow) PublishedEntry {
		entry := row.public()
		uploaded := row.Upload != "" || row.StudyID != ""
		return PublishedEntry{Entry: entry, Fingerprint: row.Fingerprint, Imported: !uploaded && !entry.IsReported()}
	}), err
}
