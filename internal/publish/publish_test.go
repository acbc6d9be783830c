package publish_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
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
	catalog *catalog.Catalog
}

func newPublisher(tb testing.TB, config store.Config) *publish.Publisher {
	return &publish.Publisher{Store: storetest.Open(tb, config), Blobs: blob.NewFolder(filepath.Join(config.DataDir, "files")), Limits: intake.DefaultLimits()}
}

// onBoth starts a test on each database, with the example as version 1.
func onBoth(t *testing.T, test func(t *testing.T, s site)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s := site{Publisher: newPublisher(t, config), t: t}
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

func TestSendingTheSameAgainChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		first := s.apply(s.entry("Made-up A", results)).Entries[0]
		s.apply(report("Made-up B", 0.5))
		before, lines := s.public().Generation, strings.Split(results, "\n")
		slices.Reverse(lines)
		again := s.apply(s.entry("made_up a", strings.Join(lines, "\r\n")))
		if !first.New || again.Changed() || again.Entries[0].ID != first.ID || s.apply(s.version("1")).Changed() || s.apply(report("Made-up B", 0.5)).Changed() || s.public().Generation != before {
			t.Errorf("first %+v, again %+v, generation %d → %d", first, again, before, s.public().Generation)
		}
		s.refuses(`prompt "fr-dinner"`, s.version("1", `"bread"`, `"baguette"`))
	})
}

func TestSupersedingAlwaysLeavesTheEntryThatWasSent(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		better := strings.Replace(results, "accordion", "cheese board", 1)
		first := s.apply(s.entry("Made-up A", results)).Entries[0]
		if twin := s.apply(s.entry("Made-up A", better)).Entries[0]; !twin.Twin || len(s.board(catalog.Pin{}).Scored) != 2 {
			t.Errorf("without supersede, both stand: %+v", twin)
		}
		for step, records := range []string{better, strings.Replace(results, "accordion", "drum", 1), results} {
			change := s.entry("Made-up A", records)
			change.Entries[0].Supersede = true
			if sent, listed := s.apply(change).Entries[0].ID, ids(s.board(catalog.Pin{}).Scored); !slices.Equal(listed, []string{sent}) {
				t.Errorf("step %d: sent %s, and the board lists %v", step, sent, listed)
			}
		}
		if listed := ids(s.board(catalog.Pin{At: "2"}).Scored); !slices.Equal(listed, []string{first.ID}) {
			t.Errorf("an earlier revision now lists %v", listed)
		}
		for _, value := range []float64{0.5, 0.6, 0.5} {
			s.apply(report("Made-up B", value))
			if reported := s.board(catalog.Pin{}).Reported; len(reported) != 1 || reported[0].Scores[0].Value != value {
				t.Errorf("reported %v, and the board shows %+v", value, reported[0].Scores)
			}
		}
	})
}

func TestANewVersionScoresTheStoredEvidenceAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		const inFrance = `{"prompt": "fr-dinner", "descriptors": {"objects": ["accordion"]}}`
		s.apply(s.entry("A fits", inFrance+"\n"+`{"prompt": "ir-greeting", "descriptors": {}}`))
		s.apply(s.entry("B scores a dropped stereotype", results))
		s.apply(s.entry("C has only a dropped prompt", `{"prompt": "ir-greeting", "descriptors": {}}`))
		s.apply(report("D reported before", 0.5))
		s.apply(s.version("2", `"cheese board"`, `"accordion"`, `"savanna"`, `"lion"`, `"ir-greeting"`, `"ir-visit"`))
		s.apply(s.entry("E was checked on version 1", inFrance))
		s.apply(report("F reported after", 0.5))

		align := func(b *board.Board, entry *board.Entry) board.Estimate {
			return b.Column([]*board.Entry{entry}, b.Metric("align").In("objects"), board.Filter{}, board.NoIntervals)[0].Countries["FR"]
		}
		old, now := s.board(catalog.Pin{Version: "1"}), s.board(catalog.Pin{})
		if now.Benchmark.Version != "2" || len(old.Scored) != 3 || len(now.Scored) != 4 || len(old.Reported) != 2 || len(now.Reported) != 2 {
			t.Fatalf("version 1 lists %v; the default, %s, lists %v", ids(old.Listed()), now.Benchmark.Version, ids(now.Listed()))
		}
		if got := []board.Estimate{align(old, old.Scored[0]), align(now, now.Scored[0]), align(now, now.Scored[1]), align(now, now.Scored[3])}; !slices.Equal(got, []board.Estimate{board.Point(0), board.Point(0.5), {}, board.Point(0.5)}) {
			t.Errorf("alignment: %+v", got)
		}
		if unfit := now.Scored[1].Unfit; !strings.Contains(unfit, "ng-dinner") || !strings.Contains(unfit, "savanna") || now.Scored[2].Unfit == "" || old.Scored[1].Unfit != "" {
			t.Errorf("unfit: %q and %q", unfit, now.Scored[2].Unfit)
		}
		if s.apply(s.version("1")).Changed() || s.board(catalog.Pin{}).Benchmark.Version != "2" {
			t.Error("adding the old version again moved the board")
		}
		s.apply(s.version("3"))
		if back := s.board(catalog.Pin{}); !reflect.DeepEqual(back.Scored[1].Tallies, old.Scored[1].Tallies) {
			t.Errorf("evidence was lost on the way: %q", back.Scored[1].Unfit)
		}
	})
}

func TestStoredEvidenceIsNotHeldToLaterLimits(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		s.Limits.Descriptors = 1
		s.apply(s.version("2"))
		if unfit := s.board(catalog.Pin{}).Scored[0].Unfit; unfit != "" {
			t.Error(unfit)
		}
	})
}

func TestEntriesAndAVersionAddedAtOnceAllLand(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		changes := []publish.Change{s.entry("A", results), s.entry("B", results), s.version("2", `"cheese board"`, `"accordion"`), s.entry("C", results), s.entry("A", results)}
		errs := make([]error, len(changes))
		var group sync.WaitGroup
		for i, change := range changes {
			group.Go(func() { _, errs[i] = s.Apply(t.Context(), change) })
		}
		group.Wait()
		b := s.board(catalog.Pin{})
		if err := errors.Join(errs...); err != nil || b.Benchmark.Version != "2" || len(b.Scored) != 3 || b.Revision.Number != 5 {
			t.Fatalf("%d entries on %+v: %v", len(b.Scored), b.Revision, err)
		}
		for i, result := range b.Column(b.Scored, b.Metric("align").In("objects"), board.Filter{}, board.NoIntervals) {
			if result.Countries["FR"].Value != 1 {
				t.Errorf("%s was not scored on version 2", b.Scored[i].Model)
			}
		}
	})
}

func TestAFailureStoresNoneOfTheChanges(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		other := s.version("1", id, "other")
		s.apply(s.entry("Made-up A", results))
		s.refuses("never changes", other, s.version("1", `"bread"`, `"baguette"`))
		s.refuses("embedding", other, s.version("2", `"exact"`, `"embedding", "embedding_model": "made-up-embedder"`))

		// The database itself turns a repeated sample down, after the other benchmark has been written.
		repeated := s.entry("Made-up B", results)
		checked := repeated.Entries[0].Results
		checked.Samples = append(checked.Samples, checked.Samples[len(checked.Samples)-1])
		s.refuses("samples", other, repeated)

		notAFolder := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		s.Blobs = blob.NewFolder(notAFolder)
		s.refuses(notAFolder, other, s.entry("Made-up B", results))
		if !s.apply(other).NewVersion || len(s.board(catalog.Pin{}).Scored) != 1 {
			t.Error("part of a failed change was kept")
		}
	})
}

func TestMadeUpAndRealNeverShareABenchmark(t *testing.T) {
	onBoth(t, func(_ *testing.T, s site) {
		asDemo := s.version("2")
		asDemo.Demo = true
		s.refuses("never share", asDemo)
		demo := s.version("1", id, "demo")
		demo.Demo = true
		s.apply(demo)
		s.refuses("never share", s.version("2", id, "demo"))
		paper := report("Made-up B", 0.5)
		paper.BenchmarkID, paper.Reported[0].BenchmarkID = "demo", "demo"
		s.refuses("made up", paper)
	})
}

func TestRemovingTheDemoLeavesRealDataWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		entry := s.entry("Made-up A", results)
		realID, samples := s.apply(entry).Entries[0].ID, entry.Entries[0].Results.Samples
		bundle := benchmark.Bundle{Benchmark: s.version("1", id, "demo").Version, Runs: []benchmark.Run{{Details: entry.Entries[0].Details, Samples: samples}}}
		outcomes, err := s.AddBundles(t.Context(), []benchmark.Bundle{bundle}, true)
		if err != nil || outcomes[0].Entries[0].ID == realID {
			t.Fatal(outcomes, err)
		}
		before := s.board(catalog.Pin{})
		if removed, err := s.Store.RemoveDemo(t.Context()); !slices.Equal(removed, []string{"demo"}) {
			t.Fatal(removed, err)
		}
		if _, err := s.public().Entry(t.Context(), outcomes[0].Entries[0].ID, catalog.Pin{}); benchmark.CodeOf(err) != benchmark.NotFound {
			t.Errorf("the demo's entry: %v", err)
		}
		s.catalog = catalog.New(s.Store) // so that the board is read anew
		kept, err := s.Store.Samples(t.Context(), realID)
		if after := s.board(catalog.Pin{}); err != nil || after.Revision != before.Revision || !reflect.DeepEqual(after.Scored, before.Scored) || !reflect.DeepEqual(kept, samples) {
			t.Errorf("real data changed: %+v, %v", after.Scored, err)
		}
		generation := s.public().Generation
		if removed, err := s.Store.RemoveDemo(t.Context()); len(removed) > 0 || err != nil || s.public().Generation != generation {
			t.Errorf("with no demo: removed %v (%v), generation %d → %d", removed, err, generation, s.public().Generation)
		}
	})
}
