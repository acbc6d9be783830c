package store

import (
	"context"

	"cultureboard/internal/benchmark"
)

// RemoveCredit deletes the name that a reader gave to be thanked by, unless there is none or the correction is released.
func (s *Store) RemoveCredit(ctx context.Context, correctionID string) (removed bool, err error) {
	const statement = "UPDATE corrections SET credit = '' WHERE id = ? AND credit <> '' AND status <> ?"
	return affected(s.with(ctx).Exec(statement, correctionID, string(benchmark.Released)))
}
