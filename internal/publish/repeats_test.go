package publish_test

import (
	"os"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake"
	"cultureboard/internal/publish"
)

func (s site) collisionFile(name string) intake.File {
	s.t.Helper()
	content, err := os.ReadFile("testdata/model-name-collision/" + name)
	if err != nil {
		s.t.Fatal(err)
	}
	return intake.Bytes(name, content)
}

func TestSupersedingSparesAModelWhoseNumbersArePartedOtherwise(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		b, _, err := intake.ReadBenchmark(s.collisionFile("benchmark.json"), s.Limits)
		if err != nil {
			t.Fatal(err)
		}
		s.apply(publish.Change{BenchmarkID: b.ID, Version: b})
		supersede := func(model, name string) publish.Added {
			checked, err := intake.ReadResults(s.collisionFile(name), b, s.Limits)
			if err != nil {
				t.Fatal(err)
			}
			entry := publish.Entry{Details: benchmark.Details{Model: model}, Results: checked, CheckedOn: b.Version, Supersede: true}
			return s.apply(publish.Change{BenchmarkID: b.ID, Entries: []publish.Entry{entry}}).Entries[0]
		}
		wantOnBoard := func(want ...string) {
			t.Helper()
			shown, err := s.public().Board(t.Context(), b.ID, catalog.Pin{})
			if err != nil {
				t.Fatal(err)
			}
			if got := ids(shown.Entries()); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("the board has %q, want %q", got, want)
			}
		}
		small, large := supersede("Alder2-7B", "first.jsonl"), supersede("Alder-27B", "second.jsonl")
		wantOnBoard(small.ID, large.ID)

		// With the same results the two have one fingerprint.
		large = supersede("alder 27b", "first.jsonl")
		wantOnBoard(small.ID, large.ID)
		for model, id := range map[string]string{"alder_2_7b": small.ID, "Alder27B": large.ID} {
			if again := supersede(model, "first.jsonl"); again.New || again.ID != id {
				t.Errorf("%s, sent again: %+v", model, again)
			}
		}
	})
}

func TestOneChangeMayReportTheSameFiguresForTwoSuchModels(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		change := report("Alder2-7B", 0.5)
		change.Reported = append(change.Reported, report("Alder-27B", 0.5).Reported...)
		s.apply(change)
		s.apply(change)
		if entries := s.board(catalog.Pin{}).Entries(); len(entries) != 2 {
			t.Errorf("the board has %q", ids(entries))
		}
	})
}
