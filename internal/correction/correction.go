// Package correction lets readers correct a benchmark and report samples, and maintainers gather what they accept into a new version.
package correction

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Service runs corrections.
type Service struct {
	Store  *store.Store
	Tools  method.Tools
	Limits intake.Limits
	// PerHour is how many corrections one address may send.
	PerHour int
	// Notify tells maintainers, in a transaction, that a correction waits. It may be nil.
	Notify func(ctx context.Context, tx *store.Store, id string) error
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
		cmp.Or(c.ID, fresh), c.BenchmarkID, string(c.Verdict), string(c.Subject), c.Prompt, c.Dimension, c.Text, c.EntryID, c.Sample, c.Reason, c.Source, c.Tie, c.Credit,
	}))
	return strings.ToLower(base32.StdEncoding.EncodeToString(digest[:])[:len(fresh)])
}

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

// Gathered lists a benchmark's accepted corrections that wait for a version.
func (s *Service) Gathered(ctx context.Context, benchmarkID string) ([]benchmark.Correction, error) {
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
	gathered, err := s.Gathered(ctx, c.BenchmarkID)
	if err != nil {
		return err
	}
	if _, _, err := Apply(on.Benchmark, append(gathered, c), s.Limits); err != nil {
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

// Seal is the same for the same corrections.
func Seal(corrections []benchmark.Correction) string {
	ids := make([]string, len(corrections))
	for i, c := range corrections {
		ids[i] = c.ID
	}
	return auth.Hash(ids...)
}

// NextLabel suggests a label for the version after one: "2" after "1", and "c7efc9e.1" after "c7efc9e".
func NextLabel(label string) string {
	dot := strings.LastIndex(label, ".") + 1
	if number, err := strconv.Atoi(label[dot:]); err == nil {
		return label[:dot] + strconv.Itoa(number+1)
	}
	return label + ".1"
}

// Release makes the gathered corrections into a new version, which becomes the default once every entry is scored on it.
// Where seen is given, it is the Seal of the corrections whose effect the maintainer was shown.
func (s *Service) Release(ctx context.Context, on *board.Board, label, seen, maintainer string) error {
	label, err := intake.CheckLabel(label)
	if err != nil {
		return err
	}
	id := on.Benchmark.ID
	gathered, err := s.Gathered(ctx, id)
	if err != nil {
		return err
	}
	if len(gathered) == 0 {
		return benchmark.Errorf(benchmark.Conflict, "no accepted correction waits for a version of %s", id)
	}
	if seen != "" && seen != Seal(gathered) {
		return benchmark.Errorf(benchmark.Conflict, "the accepted corrections have changed since this page was loaded; look at them again")
	}
	next, _, err := Apply(on.Benchmark, gathered, s.Limits)
	if err != nil {
		return err
	}
	var credits []string
	for _, c := range gathered {
		credits = append(credits, c.Credit)
	}
	next.Version, next.Credits = label, text.Distinct(slices.Concat(next.Credits, credits))
	cause := "Version " + label + " was made from " + text.Count(len(gathered), "correction") + " by readers."
	if credits = text.Distinct(credits); len(credits) > 0 {
		cause += " With thanks to " + text.Sentence(text.JoinSome(credits, 10))
	}
	// It takes its turn with other changes, so that the version it was made from is still the last.
	return s.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		if err := checkIsNext(ctx, tx, on.Revision, label); err != nil {
			return err
		}
		for _, c := range gathered {
			c.Version = label
			if err := move(ctx, tx, c, benchmark.Released, maintainer, "released a correction"); err != nil {
				return err
			}
		}
		_, err := publish.StageIn(ctx, tx, next, cause)
		return err
	})
}

func checkIsNext(ctx context.Context, tx *store.Store, from benchmark.Revision, label string) error {
	history, err := tx.History(ctx, from.BenchmarkID)
	if err != nil {
		return err
	}
	pending, err := tx.PendingVersions(ctx, from.BenchmarkID)
	if err != nil {
		return err
	}
	if len(pending) > 0 || history.Head().VersionID != from.VersionID {
		return benchmark.Errorf(benchmark.Conflict, "another version of %s is being scored or has just been released; try again once it is the default", from.BenchmarkID)
	}
	if slices.ContainsFunc(history, func(r benchmark.Revision) bool { return r.Version == label }) {
		return benchmark.Errorf(benchmark.Conflict, "there is a version %s already, and a version never changes; choose another label", text.Quote(label))
	}
	return nil
}

// SetHidden takes a part of a sample out of sight on every page, revision and archive, or brings it back. No figure moves.
func (s *Service) SetHidden(ctx context.Context, part benchmark.HiddenPart, hidden bool, maintainer string) error {
	action := map[bool]string{true: "hid", false: "showed again"}[hidden] + map[bool]string{true: " a sample's content", false: " a comment"}[part.Part == benchmark.ContentPart]
	return s.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		if err := tx.SetHidden(ctx, part, hidden); err != nil {
			return err
		}
		return tx.Audit(ctx, maintainer, action, part.EntryID, "prompt "+part.Prompt+", sample "+part.Sample)
	})
}
