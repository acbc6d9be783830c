package catalog_test

import (
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestReadingBoardsThatAnotherProgramPublishes(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, reader := t.Context(), catalog.New(storetest.Open(t, config))
		publisher := &publish.Publisher{Store: storetest.Open(t, config), Limits: intake.DefaultLimits()}
		add := func(bundles []benchmark.Bundle, demo bool) (publish.Outcome, *catalog.Snapshot) {
			outcomes, err := publisher.AddBundles(ctx, bundles, demo)
			snapshot, siteErr := reader.Snapshot(ctx)
			if err != nil || siteErr != nil {
				t.Fatal(err, siteErr)
			}
			return outcomes[0], snapshot
		}
		add(bundle(t, "demo", "1", "Made-up A"), true)
		add(bundle(t, "empty", "1"), false)
		_, earlier := add(bundle(t, "scored", "one"), false)
		added, _ := add(bundle(t, "scored", "one", "Made-up A"), false)
		_, snapshot := add(bundle(t, "scored", "two"), false)

		if boards, err := snapshot.Boards(ctx); len(boards) != 3 || boards[0].Benchmark.ID != "scored" || !boards[2].Demo() {
			t.Errorf("want real boards first, and those with evidence first of all: %v, %v", boards, err)
		}
		for pin, want := range map[catalog.Pin]int{{}: 3, {Version: "one"}: 2, {At: "1"}: 1, {Version: "one", At: "1"}: 1} {
			if b, err := snapshot.Board(ctx, "scored", pin); err != nil || b.Revision.Number != want {
				t.Errorf("%+v: want revision %d, got %+v, %v", pin, want, b, err)
			}
		}
		for pin, saying := range map[catalog.Pin]string{{Version: "1"}: "one and two", {At: "4"}: "1 to 3", {At: "0"}: "1 to 3", {At: "x"}: "1 to 3", {Version: "two", At: "1"}: "is of version one"} {
			if _, err := snapshot.Board(ctx, "scored", pin); benchmark.CodeOf(err) == "" || !strings.Contains(err.Error(), saying) {
				t.Errorf("%+v: want %q, got %v", pin, saying, err)
			}
		}
		if _, err := snapshot.Board(ctx, "absent", catalog.Pin{}); benchmark.CodeOf(err) != benchmark.NotFound || !strings.Contains(err.Error(), "demo, empty and scored") {
			t.Errorf("an unknown benchmark: %v", err)
		}

		id := added.Entries[0].ID
		published, err := snapshot.Entry(ctx, id, catalog.Pin{})
		if err != nil || published.Board.Revision.Number != 3 || len(published.History) != 2 {
			t.Fatalf("%+v, %v", published, err)
		}
		_, tooEarly := earlier.Entry(ctx, id, catalog.Pin{})
		_, notYet := snapshot.Entry(ctx, id, catalog.Pin{At: "1"})
		_, unknown := snapshot.Entry(ctx, benchmark.NewID(), catalog.Pin{})
		for _, err := range []error{tooEarly, notYet, unknown} {
			if benchmark.CodeOf(err) != benchmark.NotFound {
				t.Errorf("want not found, got %v", err)
			}
		}
	})
}
