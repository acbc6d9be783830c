package publish_test

import (
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
)

// bundle is what an importer makes of the example. Each model's samples link to its address, if it has one.
func (s site) bundle(label string, addresses map[string]string) benchmark.Bundle {
	bundle := benchmark.Bundle{Benchmark: s.version(label).Version}
	for model, address := range addresses {
		entry := s.entry(model, results).Entries[0]
		for i := range entry.Results.Samples {
			entry.Results.Samples[i].Media = address
		}
		bundle.Runs = append(bundle.Runs, benchmark.Run{Details: entry.Details, Samples: entry.Results.Samples})
	}
	return bundle
}

// imports gives the entries' ids by model, and what the import said.
func (s site) imports(bundle benchmark.Bundle) (map[string]string, string) {
	s.t.Helper()
	var said strings.Builder
	publisher := *s.Publisher
	publisher.Progress = &said
	outcomes, err := publisher.AddBundles(s.t.Context(), []benchmark.Bundle{bundle}, false)
	s.check(err)
	byModel := map[string]string{}
	for _, added := range outcomes[0].Entries {
		byModel[added.Details.Model] = added.ID
	}
	return byModel, said.String()
}

func (s site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s site) lists(want ...string) {
	s.t.Helper()
	got := ids(s.board(catalog.Pin{}).Scored)
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		s.t.Errorf("the board lists %v, want %v", got, want)
	}
}

func (s site) changesNothing(work func()) {
	s.t.Helper()
	before := s.public().Generation
	work()
	if after := s.public().Generation; after != before {
		s.t.Errorf("generation %d became %d", before, after)
	}
}

const picture = "https://pictures.example/1.png"

func TestAnUpgradeSaysWhoHasNoRankOnIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.imports(s.bundle("old", nil))
		s.apply(s.entry("Own", results))
		next := s.bundle("new", nil)
		next.Benchmark.Protocol.Judge = "Made-up raters"
		_, said := s.imports(next)
		cause := s.board(catalog.Pin{}).Revision.Cause
		if !strings.Contains(said, "Own has no rank on the new version") || !strings.Contains(said, "judged by Made-up raters") ||
			!strings.Contains(cause, "It does not rank Own.") {
			t.Errorf("the import said %s and the history says %q", said, cause)
		}
	})
}

func TestImportingANewVersionReplacesOnlyWhatWasImported(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		old, _ := s.imports(s.bundle("old", map[string]string{"Changed": "", "Same": "", "Retracted": "", "Superseded": ""}))
		theirs := strings.Replace(results, "accordion", "drum", 1)
		twin := s.apply(s.entry("Changed", theirs)).Entries[0].ID
		superseding := s.entry("Superseded", theirs)
		superseding.Entries[0].Supersede = true
		own := s.apply(superseding).Entries[0].ID
		s.check(s.Retract(t.Context(), old["Retracted"], "keeper", "made up"))
		cited := s.board(catalog.Pin{})

		next := s.bundle("new", map[string]string{"Changed": picture, "Same": "", "Retracted": picture, "Superseded": picture, "Added": ""})
		now, said := s.imports(next)
		s.lists(now["Changed"], twin, old["Same"], own, now["Added"])
		head := s.board(catalog.Pin{})
		if head.Benchmark.Version != "new" || now["Changed"] == old["Changed"] || head.Revision.Number != cited.Revision.Number+1 {
			t.Errorf("want a new entry on the new version, in one revision: %+v", head.Revision)
		}
		if !reflect.DeepEqual(head.Entry(twin).Tallies, cited.Entry(twin).Tallies) || head.Entry(twin).ScoringID == cited.Entry(twin).ScoringID {
			t.Error("the other entry of the same model was not scored again")
		}
		for _, want := range []string{"Changed replaces the entry", "Retracted was taken off", "3 entries were scored again"} {
			if !strings.Contains(said+head.Revision.Cause, want) {
				t.Errorf("%q is missing from %s%s", want, said, head.Revision.Cause)
			}
		}
		s.catalog = catalog.New(s.Store) // so that the board is read anew
		if again := s.board(catalog.Pin{Version: "old"}); again.Revision != cited.Revision || !reflect.DeepEqual(again.Scored, cited.Scored) {
			t.Errorf("the old version now lists %v", ids(again.Scored))
		}
		s.changesNothing(func() { s.imports(next) })
		s.changesNothing(func() { s.imports(s.bundle("old", map[string]string{"Changed": "", "Retracted": ""})) })
	})
}

// A copy that was tampered with must not push out the pinned one, which could not be imported again.
func TestOtherSamplesUnderTheSameLabelReplaceNothing(t *testing.T) {
	onBoth(t, func(_ *testing.T, s site) {
		first, _ := s.imports(s.bundle("old", map[string]string{"A": ""}))
		second, _ := s.imports(s.bundle("old", map[string]string{"A": picture}))
		s.lists(first["A"], second["A"])
		third, _ := s.imports(s.bundle("new", map[string]string{"A": picture + "?3"}))
		s.lists(third["A"])
	})
}

func TestWhatWasHiddenStaysHiddenAfterAnUpgrade(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		bundle := s.bundle("old", map[string]string{"A": "", "B": ""})
		old, _ := s.imports(bundle)
		sample := bundle.Runs[0].Samples[0]
		parts := []string{benchmark.ContentPart, benchmark.CommentPart("Made up")}
		for _, part := range parts {
			hidden := benchmark.HiddenPart{EntryID: old["A"], Prompt: sample.Prompt, Sample: sample.ID, Part: part}
			s.check(s.Store.ChangeBoards(t.Context(), func(tx *store.Store) error { return tx.SetHidden(t.Context(), hidden, true) }))
		}
		now, _ := s.imports(s.bundle("new", map[string]string{"A": picture, "B": picture}))
		for entry, want := range map[string]bool{old["A"]: true, now["A"]: true, now["B"]: false} {
			for _, part := range parts {
				if got := s.public().Hidden.Has(entry, sample.Prompt, sample.ID, part); got != want {
					t.Errorf("%s of %s is hidden: %v", part, entry, got)
				}
			}
		}
	})
}

func TestReleasedCorrectionsWaitAgainAfterAnUpgrade(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.imports(s.bundle("old", map[string]string{"A": ""}))
		s.apply(s.version("1", id, "other"))
		for _, c := range []benchmark.Correction{
			{ID: "released", BenchmarkID: id, Status: benchmark.Released, Version: "old.1"},
			{ID: "accepted", BenchmarkID: id, Status: benchmark.Accepted},
			{ID: "declined", BenchmarkID: id, Status: benchmark.Declined},
			{ID: "elsewhere", BenchmarkID: "other", Status: benchmark.Released, Version: "1"},
		} {
			_, err := s.Store.AddCorrection(t.Context(), c)
			s.check(err)
		}
		s.apply(s.version("old.1", `"cheese board"`, `"accordion"`))
		s.changesNothing(func() { s.imports(s.bundle("old", map[string]string{"A": ""})) })

		_, said := s.imports(s.bundle("new", map[string]string{"A": ""}))
		for name, want := range map[string]benchmark.CorrectionStatus{
			"released": benchmark.Accepted, "accepted": benchmark.Accepted, "declined": benchmark.Declined, "elsewhere": benchmark.Released,
		} {
			if c, _, err := s.Store.Correction(t.Context(), name); err != nil || c.Status != want {
				t.Errorf("%s is %s (%v)", name, c.Status, err)
			}
		}
		log, err := s.Store.AuditLogOf(t.Context(), "released")
		cause := s.board(catalog.Pin{}).Revision.Cause
		if err != nil || len(log) != 1 || !strings.Contains(said, "1 earlier correction") || !strings.Contains(cause, "1 earlier correction") {
			t.Errorf("the import said %q, the revision %q and the log %v (%v)", said, cause, log, err)
		}
	})
}

type fullDisk struct{ blob.Store }

var errFull = errors.New("the disk is full")

func (fullDisk) Put(context.Context, io.Reader) (string, error) { return "", errFull }

func TestAnUpgradeThatFailsStoresNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.imports(s.bundle("old", map[string]string{"A": "", "B": ""}))
		next := s.bundle("new", map[string]string{"A": "1.gif"})
		const onePixel = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
		next.Runs[0].Media = fstest.MapFS{"1.gif": {Data: []byte(onePixel)}}
		failing := &publish.Publisher{Store: s.Store, Blobs: fullDisk{s.Blobs}, Limits: s.Limits}
		s.changesNothing(func() {
			if _, err := failing.AddBundles(t.Context(), []benchmark.Bundle{next}, false); !errors.Is(err, errFull) {
				t.Errorf("got %v", err)
			}
		})
		if stored, err := s.Store.VersionID(t.Context(), id, "new"); stored != 0 || err != nil {
			t.Errorf("the version was stored (%v)", err)
		}
	})
}

func TestReplicasUpgradeOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.imports(s.bundle("old", map[string]string{"A": "", "B": ""}))
		before := s.public().Generation
		var replicas errgroup.Group
		for range 4 {
			next := s.bundle("new", map[string]string{"A": picture, "B": ""})
			replicas.Go(func() error {
				_, err := s.AddBundles(t.Context(), []benchmark.Bundle{next}, false)
				return err
			})
		}
		s.check(replicas.Wait())
		if changes, rows := s.public().Generation-before, len(s.board(catalog.Pin{}).Scored); changes != 1 || rows != 2 {
			t.Errorf("%d changes left %d rows", changes, rows)
		}
	})
}
