package correction

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Find is for maintainers.
func (s *Service) Find(ctx context.Context, id string) (c benchmark.Correction, err error) {
	found := false
	if benchmark.IsID(id) {
		c, found, err = s.Store.Correction(ctx, id)
	}
	if err == nil && !found {
		err = benchmark.Errorf(benchmark.NotFound, "there is no correction %s", text.Quote(id))
	}
	return c, err
}

// Accepted lists a benchmark's accepted corrections that wait for a version.
func (s *Service) Accepted(ctx context.Context, benchmarkID string) ([]benchmark.Correction, error) {
	accepted, err := s.Store.Corrections(ctx, benchmark.Accepted)
	return slices.DeleteFunc(accepted, func(c benchmark.Correction) bool {
		return c.BenchmarkID != benchmarkID || c.Subject == benchmark.AboutSample
	}), err
}

// Accept gathers a correction for the next version, unless with those gathered so far it would leave the benchmark invalid.
func (s *Service) Accept(ctx context.Context, on *board.Board, c benchmark.Correction, maintainer string) error {
	if c.Status != benchmark.Open {
		return errDecided
	}
	accepted, err := s.Accepted(ctx, c.BenchmarkID)
	if err != nil {
		return err
	}
	if _, _, err := Apply(on.Benchmark, append(accepted, c), s.Limits); err != nil {
		return err
	}
	return s.Store.Transaction(ctx, func(tx *store.Store) error {
		return move(ctx, tx, c, benchmark.Accepted, maintainer, "accepted a correction")
	})
}

// Decline turns a correction down, also one that was accepted and is not released yet.
func (s *Service) Decline(ctx context.Context, c benchmark.Correction, maintainer string) error {
	if c.Status != benchmark.Open && c.Status != benchmark.Accepted {
		return errDecided
	}
	return s.Store.Transaction(ctx, func(tx *store.Store) error {
		return move(ctx, tx, c, benchmark.Declined, maintainer, "declined a correction")
	})
}

var errDecided = benchmark.Errorf(benchmark.Conflict, "this correction has been decided already; look at it again")

func move(ctx context.Context, tx *store.Store, c benchmark.Correction, to benchmark.CorrectionStatus, actor, action string) error {
	from := c.Status
	c.Status = to
	if moved, err := tx.MoveCorrection(ctx, from, c); err != nil {
		return err
	} else if !moved {
		return errDecided
	}
	return tx.Audit(ctx, actor, action, c.ID, c.Version)
}
