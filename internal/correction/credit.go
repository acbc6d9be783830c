package correction

import (
	"context"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// creditsOf lists the names that a version made from some corrections thanks in public.
func creditsOf(corrections []benchmark.Correction) []string {
	return text.Distinct(lists.Map(corrections, func(c benchmark.Correction) string { return c.Credit }))
}

// LeaveCreditOff deletes the name that a reader gave to be thanked by. Doing so again changes nothing.
func (s *Service) LeaveCreditOff(ctx context.Context, id, maintainer string) error {
	return s.Store.Transaction(ctx, func(tx *store.Store) error { return leaveCreditOff(ctx, tx, id, maintainer) })
}

func leaveCreditOff(ctx context.Context, tx *store.Store, id, maintainer string) error {
	removed, err := tx.RemoveCredit(ctx, id)
	if err != nil {
		return err
	}
	if removed {
		return tx.Audit(ctx, maintainer, "left the credit off a correction", id, "")
	}
	c, _, err := tx.Correction(ctx, id)
	if err != nil || c.Credit == "" {
		return err
	}
	return benchmark.Errorf(benchmark.Conflict,
		"the name is in version %s, which never changes. If that is not released yet, cancel it and then leave the name off", c.Version)
}
