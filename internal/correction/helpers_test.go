package correction_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

type fixture struct {
	*correction.Service
	t         *testing.T
	publisher *publish.Publisher
	catalog   *catalog.Catalog
	// notified lists the corrections that maintainers were told of.
	notified []string
}

// onBoth starts a test on each database, with the descriptors example and its results on the board.
func onBoth(t *testing.T, test func(t *testing.T, f *fixture)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		opened, limits := storetest.Open(t, config), intake.DefaultLimits()
		f := &fixture{t: t, publisher: &publish.Publisher{Store: opened, Limits: limits}, catalog: catalog.New(opened)}
		f.Service = &correction.Service{Store: opened, Limits: limits, PerHour: 1000}
		f.Notify = func(_ context.Context, _ *store.Store, id string) error {
			f.notified = append(f.notified, id)
			return nil
		}
		f.addEntry("descriptors", "Made-up A", string(examples.For("descriptors").Results))
		test(t, f)
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantCode takes "" to mean no error at all, and Invalid to include a list of problems.
func wantCode(t *testing.T, what string, err error, want benchmark.Code) {
	t.Helper()
	got := benchmark.CodeOf(err)
	if _, ok := errors.AsType[*benchmark.Problems](err); ok && got == "" {
		got = benchmark.Invalid
	}
	if got != want || want == "" && err != nil {
		t.Errorf("%s: want %q, got %v", what, want, err)
	}
}

func example(t *testing.T, method string) *benchmark.Benchmark {
	t.Helper()
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", examples.For(method).Benchmark), intake.DefaultLimits())
	check(t, err)
	return b
}

func about(subject benchmark.Subject, verdict benchmark.Verdict, prompt, dimension, text string) benchmark.Correction {
	return benchmark.Correction{Subject: subject, Verdict: verdict, Prompt: prompt, Dimension: dimension, Text: text, Reason: "Made up."}
}

func reference(verdict benchmark.Verdict, prompt, dimension, text string) benchmark.Correction {
	return about(benchmark.AboutReference, verdict, prompt, dimension, text)
}

// addEntry publishes results on a method's example.
func (f *fixture) addEntry(method, model, records string) {
	f.t.Helper()
	b := example(f.t, method)
	results, err := intake.ReadResults(intake.Bytes("results", []byte(records)), b, f.Limits)
	check(f.t, err)
	entry := publish.Entry{Details: benchmark.Details{Model: model}, Results: results, CheckedOn: b.Version}
	_, err = f.publisher.Apply(f.t.Context(), publish.Change{BenchmarkID: b.ID, Version: b, Entries: []publish.Entry{entry}})
	check(f.t, err)
}

func (f *fixture) snapshot() *catalog.Snapshot {
	f.t.Helper()
	snapshot, err := f.catalog.Snapshot(f.t.Context())
	check(f.t, err)
	return snapshot
}

func (f *fixture) board(method string) *board.Board {
	f.t.Helper()
	b, err := f.snapshot().Board(f.t.Context(), "example-"+method, catalog.Pin{})
	check(f.t, err)
	return b
}

func (f *fixture) find(id string) benchmark.Correction {
	f.t.Helper()
	c, err := f.Find(f.t.Context(), id)
	check(f.t, err)
	return c
}

func (f *fixture) propose(on *board.Board, c benchmark.Correction) benchmark.Correction {
	f.t.Helper()
	check(f.t, f.Propose(f.t.Context(), on, c, "here"))
	return f.find(f.notified[len(f.notified)-1])
}

func (f *fixture) accept(on *board.Board, c benchmark.Correction) benchmark.Correction {
	f.t.Helper()
	c = f.propose(on, c)
	check(f.t, f.Accept(f.t.Context(), on, c, "ada"))
	return f.find(c.ID)
}

func (f *fixture) isGathered(c benchmark.Correction) bool {
	f.t.Helper()
	accepted, err := f.Accepted(f.t.Context(), c.BenchmarkID)
	check(f.t, err)
	return slices.ContainsFunc(accepted, func(other benchmark.Correction) bool { return other.ID == c.ID })
}

// finishRelease does the one task that a release has queued.
func (f *fixture) finishRelease() {
	f.t.Helper()
	tasks, err := f.Store.Tasks(f.t.Context())
	if err != nil || len(tasks) != 1 || tasks[0].Task.Name != publish.ReleaseTask {
		f.t.Fatalf("tasks: %+v, %v", tasks, err)
	}
	check(f.t, f.publisher.Release(f.t.Context(), tasks[0].Task.Subject, 1))
	check(f.t, f.Store.FinishTask(f.t.Context(), tasks[0].Task))
}

func (f *fixture) logged() int {
	f.t.Helper()
	_, total, err := f.Store.AuditLog(f.t.Context(), 0, 1)
	check(f.t, err)
	return total
}
