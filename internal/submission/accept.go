package submission

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/store"
)

// Request is an upload that has arrived whole.
type Request struct {
	BenchmarkID string
	Details     benchmark.Details
	// File is nil where none came. Digest is the SHA-256 of its content.
	File   *intake.File
	Digest string
	// Key is the client's random Idempotency-Key, if it gave one.
	Key     string
	Address string
}

// Receipt is an accepted submission, and the token that opens it.
type Receipt struct {
	benchmark.Submission
	Token string
}

func (s *Service) submissionLimit() auth.Limit {
	return auth.Limit{Name: "submissions", Max: s.PerHour, Window: time.Hour}
}

// MayUpload refuses an address that is at its limit before it sends a file. Files that were turned down count only
// towards a far higher limit, so that mending one costs no submissions. A retry is always let through.
func (s *Service) MayUpload(ctx context.Context, address, key string) error {
	const triesPerSubmission = 10
	uploads := auth.Limit{Name: "uploads", Max: max(triesPerSubmission*s.PerHour, 100), Window: time.Hour}
	if err := uploads.Take(ctx, s.Store, address); err != nil {
		return err
	}
	if retry, err := s.Store.KnowsKey(ctx, auth.Hash("key", key)); err != nil || retry {
		return err
	}
	return s.submissionLimit().Check(ctx, s.Store, address)
}

// Accept checks an upload, and stores it with the task that will score it. Bad input gives a *benchmark.Problems and stores nothing.
//
// The same key with the same request makes one submission, and gets its token again: the token is worked out from both,
// and neither is stored. With no key, a request is never taken for another.
func (s *Service) Accept(ctx context.Context, request Request) (Receipt, error) {
	key := cmp.Or(request.Key, rand.Text())
	details, err := json.Marshal(request.Details)
	if err != nil {
		return Receipt{}, err
	}
	identity := auth.Hash(key, request.BenchmarkID, string(details), request.Details.Contact, request.Digest)
	requestHash := auth.Hash("request", identity)
	tokenOf := func(id string) string { return auth.Hash("token", identity, id)[:40] }
	storedReceipt := func() (Receipt, bool, error) {
		sub, found, err := s.Store.SubmissionOfRequest(ctx, requestHash)
		return Receipt{sub, tokenOf(sub.ID)}, found, err
	}
	if receipt, found, err := storedReceipt(); found || err != nil {
		return receipt, err
	}

	sub, err := s.check(ctx, request)
	if err != nil {
		return Receipt{}, err
	}
	sub.ID, sub.Status, sub.ExpiresAt = benchmark.NewID(), benchmark.Scoring, time.Now().Add(Retention)
	sub.TokenHash = auth.Hash(tokenOf(sub.ID))
	if sub.Upload, err = s.Publisher.StoreUpload(ctx, *request.File); err != nil {
		return Receipt{}, err
	}
	err = s.Store.Transaction(ctx, func(tx *store.Store) error {
		if added, err := tx.AddSubmission(ctx, sub, auth.Hash("key", key), requestHash); !added {
			return err
		}
		if err := s.submissionLimit().Take(ctx, tx, request.Address); err != nil {
			return err
		}
		if err := tx.Audit(ctx, benchmark.ActorSubmitter, "submitted", sub.ID, ""); err != nil {
			return err
		}
		return tx.Enqueue(ctx, store.Task{Name: ScoreTask, Subject: sub.ID})
	})
	if err != nil {
		return Receipt{}, err
	}
	receipt, _, err := storedReceipt()
	return receipt, err
}

// check gathers the problems of the details and of the file in one list.
func (s *Service) check(ctx context.Context, request Request) (benchmark.Submission, error) {
	if err := s.checking.Acquire(ctx, 1); err != nil {
		return benchmark.Submission{}, err
	}
	defer s.checking.Release(1)
	sub, all := benchmark.Submission{}, &benchmark.Problems{File: "the submission"}
	gather := func(err error) error {
		problems, ok := errors.AsType[*benchmark.Problems](err)
		if !ok {
			return err
		}
		for _, problem := range problems.List {
			all.Add(problem)
		}
		all.Count += problems.Count - len(problems.List)
		return nil
	}
	details, err := intake.CheckDetails(request.Details)
	if err := gather(err); err != nil {
		return sub, err
	}
	head, b, err := s.target(ctx, request.BenchmarkID, all)
	if err != nil {
		return sub, err
	}
	var results *intake.Results
	if request.File == nil {
		all.Addf(0, "results", "is required: choose the results file")
	} else if b != nil {
		results, err = intake.ReadResults(*request.File, b, s.Limits)
		if err := gather(err); err != nil {
			return sub, err
		}
	}
	if results != nil {
		if err := s.checkScorable(ctx, b, results, all); err != nil {
			return sub, err
		}
	}
	if err := all.Err(); err != nil {
		return sub, err
	}
	details.Judge = cmp.Or(details.Judge, results.Judge)
	return benchmark.Submission{BenchmarkID: b.ID, VersionID: head.VersionID, Details: details,
		FileName: request.File.Name, Warnings: results.Warnings}, nil
}

// target is the version that a submission is scored on. It is nil, with a problem, where there is none.
func (s *Service) target(ctx context.Context, id string, problems *benchmark.Problems) (benchmark.Revision, *benchmark.Benchmark, error) {
	revisions, err := s.Store.Revisions(ctx)
	if err != nil {
		return benchmark.Revision{}, nil, err
	}
	histories := revisions.ByBenchmark()
	given := record.NewRow(0, []string{"benchmark"}, []string{id}, problems).Field("benchmark")
	id = record.NewChoices("benchmark", slices.Sorted(maps.Keys(histories))...).Read(given)
	if id == "" {
		return benchmark.Revision{}, nil, nil
	}
	head := histories[id].Head()
	b, err := s.Store.Version(ctx, head.VersionID)
	if err == nil && len(b.Prompts) == 0 {
		problems.Addf(0, "benchmark", "%s is known here only from its paper and has no prompts, so results cannot be scored on it; ask a maintainer to add a version that has them", id)
		return head, nil, nil
	}
	return head, b, err
}

func (s *Service) checkScorable(ctx context.Context, b *benchmark.Benchmark, results *intake.Results, problems *benchmark.Problems) error {
	bound, err := registry.For(b)
	if err != nil || !bound.Describe().NeedsEmbedder || s.Tools.Embedder != nil {
		return err
	}
	if _, err = bound.NewScorer(ctx, results.Samples, s.Tools); benchmark.CodeOf(err) == benchmark.Unavailable {
		problems.Addf(0, "results", "holds descriptors, which this benchmark matches by embeddings, and this site has no embeddings endpoint. "+
			"Send the AHEaD tool's own per-image similarities instead, or ask the site's operator to set --embeddings-url")
		return nil
	}
	return err
}
