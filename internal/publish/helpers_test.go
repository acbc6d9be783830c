package publish_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/storetest"
)

const id = "example-descriptors"

var results = string(examples.For("descriptors").Results)

// site is a publisher, and what the public sees of it.
type site struct {
	*publish.Publisher
	t       *testing.T
	config  store.Config
	catalog *catalog.Catalog
}

func newPublisher(tb testing.TB, config store.Config) *publish.Publisher {
	return &publish.Publisher{Store: storetest.Open(tb, config), Blobs: blob.NewFolder(filepath.Join(config.DataDir, "files")), Limits: intake.DefaultLimits()}
}

// onBoth starts a test on each database, with the example as version 1.
func onBoth(t *testing.T, test func(t *testing.T, s site)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s := site{Publisher: newPublisher(t, config), t: t, config: config}
		s.catalog = catalog.New(s.Store)
		s.apply(s.version("1"))
		test(t, s)
	})
}

// version is the example under a label, with pairs of texts replaced.
func (s site) version(label string, replace ...string) publish.Change {
	s.t.Helper()
	content := strings.NewReplacer(replace...).Replace(string(examples.For("descriptors").Benchmark))
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", []byte(content)), intake.DefaultLimits())
	if err != nil {
		s.t.Fatal(err)
	}
	b.Version = label
	return publish.Change{BenchmarkID: b.ID, Version: b}
}

func (s site) entry(model, records string) publish.Change {
	s.t.Helper()
	file := intake.Bytes("results", []byte(records))
	checked, err := intake.ReadResults(file, s.version("1").Version, s.Limits)
	if err != nil {
		s.t.Fatal(err)
	}
	return publish.Change{BenchmarkID: id, Entries: []publish.Entry{{Details: benchmark.Details{Model: model}, Results: checked, CheckedOn: "1", Upload: &file}}}
}

func report(model string, value float64) publish.Change {
	scores := []benchmark.Score{{Metric: "faith", Dimension: "all", Scope: "all", Value: value, Source: "A made-up paper"}}
	return publish.Change{BenchmarkID: id, Reported: []benchmark.ReportedEntry{{BenchmarkID: id, Details: benchmark.Details{Model: model}, Scores: scores}}}
}

func (s site) apply(change publish.Change) publish.Outcome {
	s.t.Helper()
	outcomes, err := s.Apply(s.t.Context(), change)
	if err != nil {
		s.t.Fatal(err)
	}
	return outcomes[0]
}

func (s site) public() *catalog.Snapshot {
	s.t.Helper()
	public, err := s.catalog.Snapshot(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	return public
}

func (s site) board(pin catalog.Pin) *board.Board {
	s.t.Helper()
	b, err := s.public().Board(s.t.Context(), id, pin)
	if err != nil {
		s.t.Fatal(err)
	}
	return b
}

func (s site) refuses(saying string, changes ...publish.Change) {
	s.t.Helper()
	before := s.public().Generation
	if _, err := s.Apply(s.t.Context(), changes...); err == nil || !strings.Contains(err.Error(), saying) || s.public().Generation != before {
		s.t.Errorf("want %q and no change, got %v", saying, err)
	}
}

func ids(entries []*board.Entry) (all []string) {
	for _, entry := range entries {
		all = append(all, entry.ID)
	}
	return all
}

func (s site) tasks() []store.TaskState {
	s.t.Helper()
	tasks, err := s.Store.Tasks(s.t.Context())
	s.check(err)
	return tasks
}

// withEmbeddings is the example under a label, with the matcher that needs an embedder.
func (s site) withEmbeddings(label string) publish.Change {
	return s.version(label, `"exact"`, `"embedding", "embedding_model": "made-up"`)
}

// embedder finds all texts alike. It is called once for each entry that is scored, and fails if its function does.
type embedder func() error

func (e embedder) Embed(_ context.Context, _ string, texts []string) ([][]float32, error) {
	return slices.Repeat([][]float32{{1, 0}}, len(texts)), e()
}
