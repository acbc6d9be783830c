package publish

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// repeats reports whether an entry is another one sent again. A fingerprint alone does not tell Qwen2-7B from Qwen-27B.
func repeats(entry *store.NewEntry, fingerprint string, other benchmark.Details) bool {
	sameJudge := text.NameKey(entry.Judge) == text.NameKey(other.Judge)
	return entry.Fingerprint == fingerprint && entry.SameRow(other) && sameJudge
}

// lastPublished is the id of the last entry on a benchmark's board that this one repeats, or "".
func lastPublished(ctx context.Context, s *store.Store, benchmarkID string,
	entry *store.NewEntry) (id string, err error) {
	last, err := s.LastPublished(ctx, benchmarkID, entry.Fingerprint)
	if err != nil || last == "" {
		return "", err
	}
	published, err := s.PublishedEntries(ctx, benchmarkID)
	for _, other := range published {
		if id != last && repeats(entry, other.Fingerprint, other.Details) {
			id = other.ID
		}
	}
	return id, err
}
