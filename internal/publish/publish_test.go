package publish_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/publish"
	"cultureboard/internal/store/blob"
)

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
