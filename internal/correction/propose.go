package correction

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
)

// CountAttempt comes before any check of a correction. Those that are turned down count only towards this higher limit,
// so that mending one costs no corrections.
func (s *Service) CountAttempt(ctx context.Context, address string) error {
	const triesPerCorrection = 5
	tries := auth.Limit{Name: "attempts to send a correction", Max: triesPerCorrection * s.PerHour, Window: time.Hour}
	return tries.Take(ctx, s.Store, address)
}

// Propose stores a reader's correction of a board's benchmark. The form brings a random id, so sending it twice makes one.
func (s *Service) Propose(ctx context.Context, on *board.Board, c benchmark.Correction, address string) error {
	c, err := intake.CheckCorrection(c, s.Limits)
	if err != nil {
		return err
	}
	c.BenchmarkID, c.Status = on.Benchmark.ID, benchmark.Open
	c.ID = storedID(c)
	if _, sent, err := s.Store.Correction(ctx, c.ID); sent || err != nil {
		return err
	}
	// Checking a whole benchmark is work, so the limit comes first.
	limit := auth.Limit{Name: "corrections", Max: s.PerHour, Window: time.Hour}
	if err := limit.Check(ctx, s.Store, address); err != nil {
		return err
	}
	// That something is offensive must reach the maintainers even where it cannot simply be taken out.
	if _, _, err := Apply(on.Benchmark, []benchmark.Correction{c}, s.Limits); err != nil && c.Verdict != benchmark.Offensive {
		return err
	}
	return s.Store.Transaction(ctx, func(tx *store.Store) error {
		if added, err := tx.AddCorrection(ctx, c); !added {
			return err
		}
		if err := limit.Take(ctx, tx, address); err != nil {
			return err
		}
		if err := tx.Audit(ctx, benchmark.ActorReader, "sent a correction", c.ID, ""); err != nil || s.Notify == nil {
			return err
		}
		return s.Notify(ctx, tx, c.ID)
	})
}

// storedID comes from the form's id and all that it says. A reader who goes back and changes the form sends a new
// correction, and nobody can choose an id, which would write into the history of whatever else has it.
func storedID(c benchmark.Correction) string {
	fresh := benchmark.NewID()
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", []string{
		cmp.Or(c.ID, fresh), c.BenchmarkID, string(c.Verdict), string(c.Subject), c.Prompt, c.Dimension, c.Text,
		c.EntryID, c.Sample, c.Reason, c.Source, c.Tie, c.Credit, c.SameAs,
	}))
	return strings.ToLower(base32.StdEncoding.EncodeToString(digest[:])[:len(fresh)])
}
