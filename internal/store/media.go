package store

import (
	"context"

	"cultureboard/internal/benchmark"
)

type mediaRow struct {
	EntryID string
	Media   benchmark.Media `gorm:"embedded"`
}

// Media finds the files that some of an entry's samples name, by path.
func (s *Store) Media(ctx context.Context, entryID string, samples []benchmark.Sample) (map[string]benchmark.Media, error) {
	var paths []string
	for _, sample := range samples {
		if sample.Media != "" && !sample.IsRemote() {
			paths = append(paths, sample.Media)
		}
	}
	found := map[string]benchmark.Media{}
	if len(paths) == 0 {
		return found, nil
	}
	query := s.table(ctx, "media").Where("entry_id = ?", entryID)
	// A statement can hold only so many parameters; past that, all of the entry's files are read.
	const maxNamed = 1000
	if len(paths) <= maxNamed {
		query = query.Where("path IN ?", paths)
	}
	rows, err := find[mediaRow](query)
	for _, row := range rows {
		found[row.Media.Path] = row.Media
	}
	return found, err
}
