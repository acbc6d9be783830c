package correction

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/text"
)

// Digest is the same for the same corrections.
func Digest(corrections []benchmark.Correction) string {
	ids := lists.Map(corrections, func(c benchmark.Correction) string { return c.ID })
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

// Release makes the accepted corrections into a new version, which becomes the default once every entry is scored on it.
// Where seen is given, it is the Digest of the corrections whose effect the maintainer was shown.
func (s *Service) Release(ctx context.Context, on *board.Board, label, seen, maintainer string) error {
	label, err := intake.CheckLabel(label)
	if err != nil {
		return err
	}
	id := on.Benchmark.ID
	accepted, err := s.Accepted(ctx, id)
	if err != nil {
		return err
	}
	if len(accepted) == 0 {
		return benchmark.Errorf(benchmark.Conflict, "no accepted correction waits for a version of %s", id)
	}
	if seen != "" && seen != Digest(accepted) {
		return benchmark.Errorf(benchmark.Conflict, "the accepted corrections have changed since this page was loaded; look at them again")
	}
	next, _, err := Apply(on.Benchmark, accepted, s.Limits)
	if err != nil {
		return err
	}
	// It takes its turn with other changes, so that the version it was made from is still the last.
	return s.Store.ChangeBoards(ctx, func(tx *store.Store) error {
		if err := checkIsNext(ctx, tx, on.Revision, label); err != nil {
			return err
		}
		for _, c := range accepted {
			c.Version = label
			if err := move(ctx, tx, c, benchmark.Released, maintainer, "released a correction"); err != nil {
				return err
			}
		}
		// The credits are read only now that they cannot change, since one may have been left off a moment ago.
		released, err := releasedIn(ctx, tx, id, label)
		if err != nil {
			return err
		}
		credits := creditsOf(released)
		next.Version, next.Credits = label, text.Distinct(slices.Concat(next.Credits, credits))
		_, err = publish.StageIn(ctx, tx, next, releaseCause(label, len(released), credits))
		return err
	})
}

func releaseCause(label string, corrections int, credits []string) string {
	cause := "Version " + label + " was made from " + text.Count(corrections, "correction") + " by readers."
	if len(credits) > 0 {
		cause += " With thanks to " + text.Sentence(text.JoinSome(credits, 10))
	}
	return cause
}

// ReleasedIn lists the corrections that went into a version.
func (s *Service) ReleasedIn(ctx context.Context, benchmarkID, label string) ([]benchmark.Correction, error) {
	return releasedIn(ctx, s.Store, benchmarkID, label)
}

func releasedIn(ctx context.Context, s *store.Store, benchmarkID, label string) ([]benchmark.Correction, error) {
	released, err := s.Corrections(ctx, benchmark.Released)
	return lists.Filter(released, func(c benchmark.Correction) bool { return c.BenchmarkID == benchmarkID && c.Version == label }), err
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
		return benchmark.FieldErrorf(benchmark.Conflict, "label",
			"is taken: there is a version %s already, and a version never changes", text.Quote(label))
	}
	return nil
}
