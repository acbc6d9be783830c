package submission

import (
	"context"
	"errors"
	"fmt"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/jobs"
	"cultureboard/internal/store"
)

const (
	// embeddingAttempts is how often a failing endpoint or download is tried; each attempt has retries of its own.
	embeddingAttempts = 2
	// maxAttempts ends work that meets a fault of the program every time.
	maxAttempts = 5
)

// Scorer is the handler of the store.ScoreTask.
func (s *Service) Scorer() jobs.Handler { return jobs.Handler{Do: s.Score, GiveUp: s.giveUp} }

// Score does a store.ScoreTask. An outage leaves the submission waiting; any other fault fails it in the end, with the reason.
func (s *Service) Score(ctx context.Context, id string, attempt int) error {
	sub, found, err := s.Store.Submission(ctx, id)
	if err != nil || !found || sub.Status != benchmark.Scoring {
		return err
	}
	if attempt > maxAttempts {
		return s.fail(ctx, sub, "Scoring broke off again and again. Please tell the maintainers.")
	}
	score := s.score
	if sub.IsStudy() {
		score = s.scoreStudy
	}
	err = score(ctx, sub)
	problems, isBadInput := errors.AsType[*benchmark.Problems](err)
	switch code := benchmark.CodeOf(err); {
	case errors.Is(err, errMoved):
		return nil
	case isBadInput:
		return s.fail(ctx, sub, problems.Error())
	case code == benchmark.NotFound:
		return s.fail(ctx, sub, "The uploaded file is no longer stored. Please send it again.")
	case code != "" && attempt >= embeddingAttempts:
		// The cause names the operator's hosts or folders, so it goes to the log only.
		s.Log.WarnContext(ctx, "a submission cannot be scored", "submission", id, "error", err)
		return s.fail(ctx, sub, "This site could not run the benchmark's embedding model. "+
			"Nothing is wrong with your file: send it again later, or tell the maintainers.")
	}
	return err
}

func (s *Service) giveUp(ctx context.Context, id string) error {
	sub, found, err := s.Store.Submission(ctx, id)
	if err != nil || !found || sub.Status != benchmark.Scoring {
		return err
	}
	s.Log.WarnContext(ctx, "giving up on a submission, since the server kept dying while it was being scored", "submission", id)
	return s.fail(ctx, sub, fmt.Sprintf("The server died %d times while it was scoring this file, perhaps for want of memory, "+
		"so it was not tried again. Send it again later, or tell the maintainers.", jobs.MaxDeaths))
}

func (s *Service) fail(ctx context.Context, sub benchmark.Submission, reason string) error {
	err := s.Store.Transaction(ctx, func(tx *store.Store) error {
		return move(ctx, tx, sub, benchmark.Failed, benchmark.ActorSite, "failed", reason)
	})
	if errors.Is(err, errMoved) {
		return nil
	}
	return err
}
