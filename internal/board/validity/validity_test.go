package validity_test

import (
	"fmt"
	"reflect"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

func TestAnAnalysisIsWorkedOutOncePerRevision(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		ctx, opened := t.Context(), storetest.Open(t, config)
		must := func(err error) {
			if t.Helper(); err != nil {
				t.Fatal(err)
			}
		}
		bundle, _ := noisy(t, 5)
		publishUpTo := func(entries int) *board.Board {
			_, err := (&publish.Publisher{Store: opened, Limits: intake.DefaultLimits()}).AddBundles(ctx, []benchmark.Bundle{{Benchmark: bundle.Benchmark, Runs: bundle.Runs[:entries]}}, false)
			must(err)
			snapshot, err := catalog.New(opened).Snapshot(ctx)
			must(err)
			b, err := snapshot.Board(ctx, bundle.Benchmark.ID, catalog.Pin{})
			must(err)
			return b
		}
		afterRestart := func(b *board.Board) *validity.Analysis {
			analysis, err := catalog.New(opened).Validity(ctx, b)
			must(err)
			return analysis
		}
		first, second, third := publishUpTo(1), publishUpTo(2), publishUpTo(3)
		worked := afterRestart(first)
		if stored, err := opened.Analysis(ctx, first.Revision.ID, validity.Name); len(stored) == 0 || !reflect.DeepEqual(afterRestart(first), worked) {
			t.Errorf("the report did not come back from the store as it was: %v", err)
		}
		if places := fmt.Sprint(len(worked.Orders[0].Places), len(afterRestart(second).Orders[0].Places)); places != "1 2" {
			t.Errorf("the two revisions order %s entries", places)
		}
		must(opened.AddAnalysis(ctx, third.Revision.ID, validity.Name, []byte("{}")))
		if analysis := afterRestart(third); len(analysis.Orders) > 0 {
			t.Error("a stored report was worked out again")
		}
	})
}
