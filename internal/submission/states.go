package submission

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/store"
)

var errMoved = benchmark.Errorf(benchmark.Conflict, "someone else acted on this submission a moment ago; look at it again")

// move takes a submission from the state that it was read in to another, and logs that.
func move(ctx context.Context, tx *store.Store, sub benchmark.Submission, to benchmark.Status, actor, action, reason string) error {
	from := sub.Status
	sub.Status, sub.Reason = to, reason
	if moved, err := tx.MoveSubmission(ctx, from, sub); err != nil {
		return err
	} else if !moved {
		return errMoved
	}
	return tx.Audit(ctx, actor, action, sub.ID, reason)
}

func require(sub benchmark.Submission, doing string, allowed ...benchmark.Status) error {
	if slices.Contains(allowed, sub.Status) {
		return nil
	}
	words := func(status benchmark.Status) string { return strings.ReplaceAll(string(status), "_", " ") }
	needed := lists.Map(allowed, words)
	return benchmark.Errorf(benchmark.Conflict, "this submission's state is “%s”; it can be %s only while it is %s",
		words(sub.Status), doing, strings.Join(needed, " or "))
}

// RequestReview asks for a submission to be published. Asking again changes nothing.
func (s *Service) RequestReview(ctx context.Context, sub benchmark.Submission) error {
	if sub.Status == benchmark.InReview {
		return nil
	}
	if err := require(sub, "sent for review", benchmark.Scored); err != nil {
		return err
	}
	sub.ExpiresAt = time.Time{}
	return s.asSubmitter(ctx, sub.ID, s.RequestReview, func(tx *store.Store) error {
		if err := move(ctx, tx, sub, benchmark.InReview, benchmark.ActorSubmitter, "asked for review", ""); err != nil || s.Notify == nil {
			return err
		}
		return s.Notify(ctx, tx, sub.ID)
	})
}

// Withdraw ends a submission that is not published. Withdrawing again changes nothing.
func (s *Service) Withdraw(ctx context.Context, sub benchmark.Submission) error {
	if sub.Status == benchmark.Withdrawn {
		return nil
	}
	undecided := []benchmark.Status{benchmark.Scoring, benchmark.Scored, benchmark.InReview}
	if sub.IsStudy() {
		undecided = append(undecided, benchmark.Draft)
	}
	if err := require(sub, "withdrawn", undecided...); err != nil {
		return err
	}
	if sub.ExpiresAt.IsZero() {
		sub.ExpiresAt = time.Now().Add(Retention)
	}
	return s.asSubmitter(ctx, sub.ID, s.Withdraw, func(tx *store.Store) error {
		if err := tx.FinishTask(ctx, store.ScoreTaskOf(sub.ID)); err != nil {
			return err
		}
		return move(ctx, tx, sub, benchmark.Withdrawn, benchmark.ActorSubmitter, "withdrew", "")
	})
}

// asSubmitter makes a move. Should the state have changed meanwhile, by a double click or because scoring has finished,
// it asks again from the new one. Each round needs another move by someone else, so that ends.
func (s *Service) asSubmitter(ctx context.Context, id string, again func(context.Context, benchmark.Submission) error,
	work func(tx *store.Store) error) error {
	if err := s.Store.Transaction(ctx, work); !errors.Is(err, errMoved) {
		return err
	}
	sub, err := s.Find(ctx, id)
	if err != nil {
		return err
	}
	return again(ctx, sub)
}

// Approve publishes a submission. It replaces earlier entries of the same model and variant only with supersede.
func (s *Service) Approve(ctx context.Context, sub benchmark.Submission, maintainer string, supersede bool) error {
	if err := require(sub, "approved", benchmark.InReview); err != nil {
		return err
	}
	approve := func(tx *store.Store) error {
		return move(ctx, tx, sub, benchmark.Published, maintainer, "approved", "")
	}
	if sub.IsStudy() {
		return s.Publisher.AdmitStudy(ctx, sub, approve)
	}
	return s.Publisher.Admit(ctx, sub.EntryID, supersede, approve)
}

// Reject turns a submission down, with a reason that the submitter sees until it expires.
func (s *Service) Reject(ctx context.Context, sub benchmark.Submission, maintainer, reason string) error {
	if err := require(sub, "rejected", benchmark.InReview); err != nil {
		return err
	}
	reason, err := intake.CheckReason(reason)
	if err != nil {
		return err
	}
	sub.ExpiresAt = time.Now().Add(Retention)
	return s.Store.Transaction(ctx, func(tx *store.Store) error {
		return move(ctx, tx, sub, benchmark.Rejected, maintainer, "rejected", reason)
	})
}
