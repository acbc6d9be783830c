package submission_test

import (
	"context"
	"io/fs"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/submission"
)

const benchmarkID = "example-descriptors"

var results = string(examples.For("descriptors").Results)

// byEmbeddings turns the example into a benchmark that needs an embeddings endpoint.
var byEmbeddings = []string{benchmarkID, "embedded", `"exact"`, `"embedding", "embedding_model": "made-up"`}

type fixture struct {
	*submission.Service
	t        *testing.T
	catalog  *catalog.Catalog
	folder   string
	database store.Config
	// notified lists the submissions that maintainers were told of.
	notified []string
}

// onBoth starts a test on each database, with the example as version 1.
func onBoth(t *testing.T, test func(t *testing.T, f *fixture)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		f := &fixture{t: t, database: config, folder: t.TempDir()}
		opened, blobs, limits := storetest.Open(t, config), blob.NewFolder(f.folder), intake.DefaultLimits()
		f.catalog = catalog.New(opened)
		f.Service = submission.New(submission.Config{
			Store: opened, Blobs: blobs, Limits: limits, Log: slog.New(slog.DiscardHandler), PerHour: 1000,
			Publisher: &publish.Publisher{Store: opened, Blobs: blobs, Limits: limits},
			Notify: func(_ context.Context, _ *store.Store, id string) error {
				f.notified = append(f.notified, id)
				return nil
			},
		})
		f.addVersion("1")
		test(t, f)
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantCode takes "" to mean no error at all.
func wantCode(t *testing.T, what string, err error, want benchmark.Code) {
	t.Helper()
	if benchmark.CodeOf(err) != want || want == "" && err != nil {
		t.Errorf("%s: want %q, got %v", what, want, err)
	}
}

// addVersion publishes the example under a label, with pairs of texts replaced.
func (f *fixture) addVersion(label string, replace ...string) {
	f.t.Helper()
	content := strings.NewReplacer(replace...).Replace(string(examples.For("descriptors").Benchmark))
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", []byte(content)), f.Limits)
	check(f.t, err)
	b.Version = label
	_, err = f.Publisher.Apply(f.t.Context(), publish.Change{BenchmarkID: b.ID, Version: b})
	check(f.t, err)
}

func request(model, records string) submission.Request {
	return submission.Request{
		BenchmarkID: benchmarkID, Details: benchmark.Details{Model: model}, Address: "here",
		File: new(intake.Bytes("results.jsonl", []byte(records))), Digest: auth.Hash(records),
	}
}

func (f *fixture) accept(r submission.Request) submission.Receipt {
	f.t.Helper()
	receipt, err := f.Accept(f.t.Context(), r)
	check(f.t, err)
	return receipt
}

func (f *fixture) find(id string) benchmark.Submission {
	f.t.Helper()
	sub, err := f.Find(f.t.Context(), id)
	check(f.t, err)
	return sub
}

// bringTo sends a request and leads it to a state, by the way that a real one takes.
func (f *fixture) bringTo(status benchmark.Status, r submission.Request) benchmark.Submission {
	f.t.Helper()
	ctx := f.t.Context()
	var sub benchmark.Submission
	switch status {
	case benchmark.Scoring:
		sub = f.accept(r).Submission
	case benchmark.Scored:
		sub = f.bringTo(benchmark.Scoring, r)
		check(f.t, f.Score(ctx, sub.ID, 1))
	case benchmark.Failed:
		sub = f.bringTo(benchmark.Scoring, r)
		check(f.t, f.Score(ctx, sub.ID, 1000))
	case benchmark.InReview:
		sub = f.bringTo(benchmark.Scored, r)
		check(f.t, f.RequestReview(ctx, sub))
	case benchmark.Withdrawn:
		sub = f.bringTo(benchmark.InReview, r)
		check(f.t, f.Withdraw(ctx, sub))
	case benchmark.Rejected:
		sub = f.bringTo(benchmark.InReview, r)
		check(f.t, f.Reject(ctx, sub, "ada", "Made up."))
	case benchmark.Published:
		sub = f.bringTo(benchmark.InReview, r)
		check(f.t, f.Approve(ctx, sub, "ada", false))
	case benchmark.Superseded:
		sub = f.bringTo(benchmark.Published, r)
		check(f.t, f.Approve(ctx, f.bringTo(benchmark.InReview, r), "ada", true))
	}
	sub = f.find(sub.ID)
	if sub.Status != status {
		f.t.Fatalf("want a submission that is %s, got one that is %s", status, sub.Status)
	}
	return sub
}

func (f *fixture) snapshot() *catalog.Snapshot {
	f.t.Helper()
	snapshot, err := f.catalog.Snapshot(f.t.Context())
	check(f.t, err)
	return snapshot
}

func (f *fixture) board() *board.Board {
	f.t.Helper()
	b, err := f.snapshot().Board(f.t.Context(), benchmarkID, catalog.Pin{})
	check(f.t, err)
	return b
}

// counts is how much is stored.
type counts struct{ waiting, tasks, logged, files int }

func (f *fixture) counts() counts {
	f.t.Helper()
	waiting, err := f.Store.Submissions(f.t.Context(), benchmark.Scoring)
	check(f.t, err)
	tasks, err := f.Store.Tasks(f.t.Context())
	check(f.t, err)
	_, logged, err := f.Store.AuditLog(f.t.Context(), 0, 1)
	check(f.t, err)
	c := counts{waiting: len(waiting), tasks: len(tasks), logged: logged}
	check(f.t, filepath.WalkDir(f.folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			c.files++
		}
		return err
	}))
	return c
}
