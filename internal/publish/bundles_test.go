package publish_test

import (
	"reflect"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
)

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
