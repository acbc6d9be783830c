package correction

import (
	"cmp"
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

// acceptedWith puts a correction among those that are accepted, and gives its place. They are in the order in which they
// were sent, as in a release, since one may undo or rule out another.
func (s *Service) acceptedWith(ctx context.Context, c benchmark.Correction) (all []benchmark.Correction, at int, err error) {
	all, err = s.Accepted(ctx, c.BenchmarkID)
	all = slices.DeleteFunc(all, func(other benchmark.Correction) bool { return other.ID == c.ID })
	for at < len(all) && cmp.Or(all[at].CreatedAt.Compare(c.CreatedAt), cmp.Compare(all[at].ID, c.ID)) < 0 {
		at++
	}
	return slices.Insert(all, at, c), at, err
}

// Accept gathers a correction for the next version, unless with those gathered so far it would leave the benchmark invalid.
func (s *Service) Accept(ctx context.Context, on *board.Board, c benchmark.Correction, maintainer string) error {
	if err := s.checkAcceptable(ctx, on, c); err != nil {
		return err
	}
	return s.Store.Transaction(ctx, func(tx *store.Store) error { return accept(ctx, tx, c, maintainer) })
}

// AcceptWithoutCredit is Accept and LeaveCreditOff in one step, so that no release can come between them.
func (s *Service) AcceptWithoutCredit(ctx context.Context, on *board.Board, c benchmark.Correction, maintainer string) error {
	if err := s.checkAcceptable(ctx, on, c); err != nil {
		return err
	}
	return s.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := accept(ctx, tx, c, maintainer); err != nil {
			return err
		}
		return leaveCreditOff(ctx, tx, c.ID, maintainer)
	})
}

func (s *Service) checkAcceptable(ctx context.Context, on *board.Board, c benchmark.Correction) error {
	if c.Status != benchmark.Open {
		return errDecided
	}
	all, _, err := s.acceptedWith(ctx, c)
	if err != nil {
		return err
	}
	_, _, err = Apply(on.Benchmark, all, s.Limits)
	return err
}

func accept(ctx context.Context, tx *store.Store, c benchmark.Correction, maintainer string) error {
	return move(ctx, tx, c, benchmark.Accepted, maintainer, "accepted a correction")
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
