package catalog_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// lexicalBundle has a descriptor that matches only at the loosest threshold.
func lexicalBundle(t *testing.T, model string) []benchmark.Bundle {
	file := strings.Replace(string(examples.For("descriptors").Benchmark), `"exact"`, `"lexical"`, 1)
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", []byte(file)), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	const record = `{"prompt": "fr-dinner", "descriptors": {"setting": ["side table"]}, "excess": {"beret": 0, "iron tower": 0}}`
	results, err := intake.ReadResults(intake.Bytes("results", []byte(record)), b, intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return []benchmark.Bundle{{Benchmark: b, Runs: []benchmark.Run{{Details: benchmark.Details{Model: model}, Samples: results.Samples}}}}
}

func TestThresholdsAreStoredOncePerEntryBeforeAnyoneAsks(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, db := t.Context(), storetest.Open(t, config)
		publisher := &publish.Publisher{Store: db, Limits: intake.DefaultLimits()}
		// Each call stands for another start of the server.
		addAndStart := func(model string) (*catalog.Snapshot, *board.Board) {
			if _, err := publisher.AddBundles(ctx, lexicalBundle(t, model), false); err != nil {
				t.Fatal(err)
			}
			reader := catalog.New(db)
			if err := reader.ValidityPreloader()(ctx); err != nil {
				t.Fatal(err)
			}
			snapshot, err := reader.Snapshot(ctx)
			if err != nil {
				t.Fatal(err)
			}
			b, err := snapshot.Board(ctx, "example-descriptors", catalog.Pin{})
			if err != nil {
				t.Fatal(err)
			}
			return snapshot, b
		}
		_, first := addAndStart("Made-up A")
		snapshot, second := addAndStart("Made-up B")

		a, b := second.Scored[0], second.Scored[1]
		isStored := func(on *board.Board, entry *board.Entry) bool {
			stored, err := db.Analysis(ctx, on.Revision.ID, fmt.Sprintf("%s/%d", scoring.MovedName, entry.ScoringID))
			return err == nil && stored != nil
		}
		if !isStored(first, a) || isStored(second, a) || !isStored(second, b) {
			t.Error("each entry's thresholds should be stored with its first revision alone")
		}
		moved, err := snapshot.Moved(ctx, second, second.Metric("align").In("setting"))
		want := scoring.Moved{0.5: {"align/setting": {0.5, 0, 0, 0}}, 0.6: {}, 0.8: {}, 0.9: {}}
		if err != nil || !reflect.DeepEqual(moved[a.ID], want) {
			t.Errorf("got %v, %v, want %v", moved[a.ID], err, want)
		}
	})
}
