package store

import "context"

// FirstScoring is an entry's scoring on the version that it was sent for, where none of its evidence is left out.
// It is 0 for an entry that is gone.
func (s *Store) FirstScoring(ctx context.Context, entryID string) (id int64, err error) {
	return scan[int64](s.table(ctx, "scorings").Select("COALESCE(MIN(id), 0)").Where("entry_id = ?", entryID))
}
