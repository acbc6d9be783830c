package submission

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/method"
	"cultureboard/internal/method/registry"
	"cultureboard/internal/record"
	"cultureboard/internal/store"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

// Request is an upload that has arrived whole.
type Request struct {
	BenchmarkID string
	Details     benchmark.Details
	// File is nil where none came. Digest is the SHA-256 of its content.
	File   *intake.File
	Digest string
	// Encoding is what the sender says that of the file is, or "".
	Encoding string
	// Key is the client's random Idempotency-Key, if it gave one.
	Key     string
	Address string
}

func (s *Service) submissionLimit() auth.Limit {
	return auth.Limit{Name: "submissions", Max: s.PerHour, Window: time.Hour}
}

func (s *Service) triesLimit() auth.Limit {
	const triesPerSubmission = 10
	return auth.Limit{Name: "uploads", Max: max(triesPerSubmission*s.PerHour, 100), Window: time.Hour}
}

// MayUpload refuses an address that is at its limit before it sends a file. Files that were turned down count only
// towards a far higher limit, so that mending one costs no submissions. A retry is always let through.
func (s *Service) MayUpload(ctx context.Context, address, key string) error {
	if err := s.triesLimit().Take(ctx, s.Store, address); err != nil {
		return err
	}
	if retry, err := s.Store.KnowsKey(ctx, auth.Hash("key", key)); err != nil || retry {
		return err
	}
	return s.mayAdd(ctx, address, 1)
}

// mayAdd refuses an address that is at its limit, or has no room for so many bytes. It counts nothing.
func (s *Service) mayAdd(ctx context.Context, address string, size int64) error {
	if err := s.submissionLimit().Check(ctx, s.Store, address); err != nil {
		return err
	}
	return s.checkRoom(ctx, s.Store, address, size)
}

// Accept checks an upload, and stores it with the task that will score it. Bad input gives a *benchmark.Problems and stores nothing.
// The same key with the same request makes one submission.
func (s *Service) Accept(ctx context.Context, request Request) (Receipt, error) {
	details, err := json.Marshal(request.Details)
	if err != nil {
		return Receipt{}, err
	}
	identity := []string{request.BenchmarkID, string(details), request.Details.Contact, request.Digest}
	// A request without one must be known again as the release that had no such field knew it.
	if request.Encoding != "" {
		identity = append(identity, request.Encoding)
	}
	add := func(sub benchmark.Submission, hashes requestHashes) error {
		return s.add(ctx, &newcomer{Request: request, hashes: hashes, sub: sub})
	}
	return s.once(ctx, request.Key, request.Address, identity, add)
}

// newcomer is a request on its way to being a submission.
type newcomer struct {
	Request
	hashes  requestHashes
	sub     benchmark.Submission
	results *intake.Results
	// queue is where it will wait to be scored.
	queue store.Queue
}

// add keeps its turn until the submission is stored, since it holds the samples until then.
func (s *Service) add(ctx context.Context, n *newcomer) error {
	if err := s.mayAdd(ctx, n.Address, 1); err != nil {
		return err
	}
	turn := &turn{lanes: s.checking}
	defer turn.end()
	if err := turn.enter(ctx, turn.small); err != nil {
		return err
	}
	thumbnails := media.NewThumbnails(s.Limits.UnpackDir)
	defer thumbnails.Close()
	err := s.check(ctx, n, intake.Check{Thumbnails: thumbnails, OnLarge: func() error { return turn.moveToLarge(ctx, n.Address) }})
	if err != nil {
		return err
	}
	checked, err := tempfile.Fill(s.Limits.UnpackDir, n.results.Save)
	if err != nil {
		return err
	}
	defer checked.Close()
	rowBytes := n.results.Bytes + store.RowBytes*int64(len(n.results.Samples)+len(n.results.Media))
	n.sub.StoredBytes = fileBytes(n.File.Size, thumbnails.Size(), n.results) + checked.Size() + rowBytes
	// What is refused only in the transaction leaves its upload for a day, so that must be rare.
	if err := s.mayAdd(ctx, n.Address, n.sub.StoredBytes); err != nil {
		return err
	}
	// A client that hung up from here on would leave its files stored, and counted in no quota.
	ctx = context.WithoutCancel(ctx)
	if n.sub.Upload, err = s.Publisher.StoreUpload(ctx, *n.File); err != nil {
		return err
	}
	if n.sub.Checked, err = s.Publisher.StoreUpload(ctx, intake.Spooled("", checked)); err != nil {
		return err
	}
	added, err := s.commit(ctx, n)
	if !added {
		s.dropChecked(ctx, n.sub.Checked)
	}
	return err
}

// commit adds nothing where the same request has made a submission already.
func (s *Service) commit(ctx context.Context, n *newcomer) (added bool, err error) {
	n.sub.Status, n.sub.ExpiresAt = benchmark.Scoring, time.Now().Add(Retention)
	err = s.Store.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.LockQuota(ctx); err != nil {
			return err
		}
		if err := s.checkRoom(ctx, tx, n.Address, n.sub.StoredBytes); err != nil {
			return err
		}
		if added, err = tx.AddSubmission(ctx, n.sub, n.hashes.key, n.hashes.request); !added {
			return err
		}
		if err := tx.ConfirmClaims(ctx, []string{n.sub.Upload}); err != nil {
			return err
		}
		if err := s.submissionLimit().Take(ctx, tx, n.Address); err != nil {
			return err
		}
		if err := tx.Audit(ctx, benchmark.ActorSubmitter, "submitted", n.sub.ID, ""); err != nil {
			return err
		}
		return tx.Enqueue(ctx, store.Task{Name: store.ScoreTask, Subject: n.sub.ID, Queue: n.queue})
	})
	return added && err == nil, err
}

// check gathers the problems of the details and of the file in one list.
func (s *Service) check(ctx context.Context, n *newcomer, how intake.Check) error {
	all := &benchmark.Problems{File: "the submission"}
	gather := func(err error) error {
		problems, ok := errors.AsType[*benchmark.Problems](err)
		if !ok {
			return err
		}
		all.Include(problems)
		return nil
	}
	details, err := intake.CheckDetails(n.Details)
	if err := gather(err); err != nil {
		return err
	}
	head, b, err := s.target(ctx, n.BenchmarkID, all)
	if err != nil {
		return err
	}
	if n.File == nil {
		all.Addf(0, "results", "is required: choose the results file")
	} else if b != nil {
		file := *n.File
		file.Encoding = n.Encoding
		how.Others = func() (map[string]*benchmark.Benchmark, error) { return s.Publisher.Defaults(ctx) }
		n.results, err = how.ReadResults(ctx, file, b, s.Limits)
		if err := gather(err); err != nil {
			return err
		}
	}
	if n.results != nil {
		if n.queue, err = queueFor(ctx, b, n.results); err != nil {
			return err
		}
	}
	if n.queue == store.NetworkQueue && !s.Tools.CanEmbed(b) {
		all.Addf(0, "results", "holds descriptors, which this benchmark matches with the embedding model %s, and this site does not have it. "+
			"Send the AHEaD tool's own per-image similarities instead, or ask the site's operator for the model (--models-dir or --embeddings-url)",
			text.Quote(b.Protocol.EmbeddingModel))
	}
	if err := all.Err(); err != nil {
		return err
	}
	details.Judge = cmp.Or(details.Judge, n.results.Judge)
	n.sub.BenchmarkID, n.sub.VersionID, n.sub.Details = b.ID, head.VersionID, details
	n.sub.FileName, n.sub.Encoding, n.sub.Warnings = n.File.Name, n.Encoding, n.results.Warnings
	return nil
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

// queueFor says where results wait to be scored. They need an embedding model if they cannot be scored without tools.
func queueFor(ctx context.Context, b *benchmark.Benchmark, results *intake.Results) (store.Queue, error) {
	bound, err := registry.For(b)
	if err == nil && bound.Describe().NeedsEmbedder {
		_, err = bound.NewScorer(ctx, results.Samples, method.Tools{})
	}
	switch {
	case benchmark.CodeOf(err) == benchmark.Unavailable:
		return store.NetworkQueue, nil
	case results.Large:
		return store.LargeQueue, err
	}
	return store.SmallQueue, err
}
