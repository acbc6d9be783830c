package store_test

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// emptyRevision publishes a board with no entries.
func emptyRevision(t *testing.T, s *store.Store) benchmark.Revision {
	ctx := t.Context()
	versionID, err := s.AddVersion(ctx, madeUp, true, "")
	check(t, err, s.ChangeBoards(ctx, func(tx *store.Store) error {
		return tx.AddRevision(ctx, benchmark.Revision{BenchmarkID: madeUp.ID, VersionID: versionID, Default: true}, nil)
	}))
	history, err := s.History(ctx, madeUp.ID)
	check(t, err)
	return history.Head()
}

func TestALongAnalysisComesBackWholeAndIsReplacedWhole(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s, ctx := storetest.Open(t, config), t.Context()
		revision := emptyRevision(t, s)
		key := store.AnalysisKey{RevisionID: revision.ID, Name: "long/1/"}
		check(t, s.SetLongAnalysis(ctx, store.AnalysisKey{RevisionID: revision.ID, Name: "long/1/other"}, []byte("other")))
		for _, want := range [][]byte{bytes.Repeat([]byte("seven\x00\xff"), 400_000), []byte("short")} {
			check(t, s.SetLongAnalysis(ctx, key, want))
			stored, err := s.LongAnalysis(ctx, key)
			check(t, err)
			if got, err := io.ReadAll(stored); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%d bytes came back as %d: %v", len(want), len(got), err)
			}
			if keys, err := s.AnalysesOn(ctx, revision.VersionID, "long/"); err != nil || len(keys) != 2 || !slices.Contains(keys, key) {
				t.Errorf("listed %v, %v", keys, err)
			}
		}
	})
}

func TestAnalysesAreNeitherStoredNorDeletedOnOutdatedKnowledge(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s, ctx := storetest.Open(t, config), t.Context()
		revision := emptyRevision(t, s)
		generation, err := s.Generation(ctx)
		check(t, err)
		expect := func(want ...string) {
			t.Helper()
			keys, err := s.AnalysesOn(ctx, revision.VersionID, "")
			if !slices.EqualFunc(keys, want, func(key store.AnalysisKey, name string) bool { return key.Name == name }) || err != nil {
				t.Errorf("stored are %v, want %v: %v", keys, want, err)
			}
		}
		for name, entries := range map[string]int{"a": 0, "b": 0, "from before a purge": 1} {
			add := func(tx *store.Store) error { return tx.AddAnalysis(ctx, revision.ID, name, []byte(name)) }
			check(t, s.IfRevisionHas(ctx, revision.ID, entries, add), s.IfRevisionHas(ctx, revision.ID+1, entries, add))
		}
		isA := func(key store.AnalysisKey) bool { return key.Name == "a" }
		check(t, s.KeepAnalyses(ctx, generation-1, isA))
		expect("a", "b")
		check(t, s.KeepAnalyses(ctx, generation, isA))
		expect("a")
	})
}
