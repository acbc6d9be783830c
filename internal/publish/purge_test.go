package publish_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/lists"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/storetest"
)

func (s site) purge(entryID string) {
	s.t.Helper()
	_, err := s.Purge(s.t.Context(), entryID, "keeper", "Made-up abuse")
	s.check(err)
}

func TestAPurgeTakesOnlyItsOwnEntrysNameOutOfTheHistory(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		// The name is a part of other names, of the sentences around it, and the whole name of a later entry.
		together := s.entry("added", results)
		together.Entries = slices.Concat(s.entry("added.1", results).Entries, together.Entries, s.entry("added (large)", results).Entries)
		purged := s.apply(together).Entries[1].ID
		namesake := s.apply(s.entry("added", strings.ReplaceAll(results, "lamp", "kettle"))).Entries[0].ID
		s.check(s.Retract(t.Context(), namesake, "keeper", "A copy"))
		s.check(s.Retract(t.Context(), purged, "keeper", "It says something vile"))
		s.board(catalog.Pin{At: "2"})
		s.purge(purged)

		causes := lists.Map(s.public().History(id)[1:], func(revision benchmark.Revision) string { return revision.Cause })
		if want := []string{
			"Results were added for added.1, an entry that was later removed and added (large).",
			"Results were added for added.",
			"added was retracted: A copy.",
			"An entry was retracted, and later removed.",
			"An entry was removed from revisions 2 to 4: Made-up abuse.",
		}; !slices.Equal(causes, want) {
			t.Errorf("the causes are %q", causes)
		}
		if cited := s.board(catalog.Pin{At: "2"}); len(cited.Scored) != 2 || cited.Revision.Removed != 1 {
			t.Errorf("a board that was in memory has %v, at %+v", ids(cited.Scored), cited.Revision)
		}
	})
}

func TestNoImportOrSeedBringsAPurgedEntryBack(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		first := s.bundle("2", map[string]string{"Made-up A": "", "Made-up B": ""})
		imported, _ := s.imports(first)
		s.purge(imported["Made-up A"])
		s.changesNothing(func() { s.imports(first) })
		const address = "https://pictures.example/a.png"
		upgraded, _ := s.imports(s.bundle("3", map[string]string{"made-up a": address, "Made-up B": address}))
		s.lists(upgraded["Made-up B"])

		// The purge of an edition that was replaced does not hold its successor back.
		s.purge(imported["Made-up B"])
		again, _ := s.imports(s.bundle("4", map[string]string{"Made-up B": address + "?new"}))
		if again["Made-up B"] == upgraded["Made-up B"] {
			t.Error("the successor was not replaced")
		}
		s.lists(again["Made-up B"])

		s.seed()
		reported := s.frames(catalog.Pin{}).Reported
		s.purge(reported[0].ID)
		s.changesNothing(s.seed)
		if left := s.frames(catalog.Pin{At: "1"}).Reported; len(left) != len(reported)-1 {
			t.Errorf("%d of %d reported entries are left", len(left), len(reported))
		}
	})
}

func TestAPurgeThatFailsRemovesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		entry := s.apply(s.entry("Made-up A", results)).Entries[0].ID
		s.changesNothing(func() {
			// Its last step is to queue its task.
			storetest.Exec(t, s.config, "ALTER TABLE river_job RENAME TO elsewhere")
			defer storetest.Exec(t, s.config, "ALTER TABLE elsewhere RENAME TO river_job")
			if _, err := s.Purge(t.Context(), entry, "keeper", "Made-up abuse"); err == nil {
				t.Error("it did not fail")
			}
		})
		samples, err := s.Store.Samples(t.Context(), entry)
		purges, purgesErr := s.Store.Purges(t.Context())
		if len(samples) == 0 || len(purges) > 0 {
			t.Errorf("there are %d samples and %d purges: %v", len(samples), len(purges), errors.Join(err, purgesErr))
		}
	})
}

// undeletable is a file store in which deleting fails.
type undeletable struct{ blob.Store }

func (undeletable) Delete(context.Context, string) error { return blob.ErrUnavailable }

func TestAPurgesFilesAreDeletedByALaterAttemptButNotThoseThatOtherWorkHasClaimed(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		own := s.entry("Made-up A", results)
		entry := s.apply(own).Entries[0].ID
		files, err := s.Store.FilesInUse(t.Context())
		s.check(err)
		isStored := func() bool {
			file, err := s.Blobs.Open(t.Context(), files[0])
			return err == nil && file.Close() == nil
		}
		s.purge(entry)
		broken := *s.Publisher
		broken.Blobs = undeletable{s.Blobs}
		isQueued := slices.ContainsFunc(s.tasks(), func(state store.TaskState) bool { return state.Task.Name == publish.PurgeTask })
		if err := broken.FinishPurge(t.Context(), "", 1); err == nil || !isStored() || !isQueued {
			t.Fatalf("stored: %t, queued: %t, %v", isStored(), isQueued, err)
		}
		s.check(s.FinishPurge(t.Context(), "", 2))
		if isStored() {
			t.Error("the upload is still stored")
		}

		entry = s.apply(own).Entries[0].ID
		storetest.Exec(t, s.config, "UPDATE files SET claimed_at = claimed_at + 60000") // as by an upload that came a minute later
		s.purge(entry)
		s.check(s.FinishPurge(t.Context(), "", 1))
		if !isStored() {
			t.Error("a file was deleted under work that had claimed it")
		}
	})
}

// afterOpen is a file store that does something, which may fail, each time it has looked for a file.
type afterOpen struct {
	blob.Store
	do func(hash string) error
}

func (a afterOpen) Open(ctx context.Context, hash string) (io.ReadSeekCloser, error) {
	file, err := a.Store.Open(ctx, hash)
	if err != nil {
		return nil, err
	}
	if err := a.do(hash); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func TestAFileThatAPurgeTakesBeforeItsEntryCommitsIsStoredAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		ctx, blobs, change := t.Context(), s.Blobs, s.entry("Made-up A", results)
		looks := 0
		s.Blobs = afterOpen{blobs, func(string) error {
			looks++
			return blob.ErrUnavailable
		}}
		if _, err := s.Apply(ctx, change); !errors.Is(err, blob.ErrUnavailable) || looks != 1 {
			t.Errorf("an outage gave %v after %d attempts", err, looks)
		}
		s.Blobs = afterOpen{blobs, func(hash string) error {
			s.Blobs = blobs
			return errors.Join(s.Store.ReleaseFiles(ctx, "", []string{hash}, time.Now()), s.Store.RemoveReleasedFiles(ctx, blobs.Delete))
		}}
		s.apply(change)
		files, err := s.Store.FilesInUse(ctx)
		s.check(err)
		upload, err := blobs.Open(ctx, files[0])
		s.check(err)
		s.check(upload.Close())
	})
}

func TestAPurgeDoesNotWriteSQLiteAnewDuringALongRead(t *testing.T) {
	t.Parallel()
	opened := storetest.Open(t, storetest.SQLite(t))
	err := opened.ReadOnly(t.Context(), func(backup *store.Store) error {
		_, err := backup.Generation(t.Context())
		return errors.Join(err, opened.AddImport(t.Context(), "made-up"), opened.WipeDeletedRows(t.Context()))
	})
	if err == nil || !strings.Contains(err.Error(), "while a long read") {
		t.Errorf("during the read: %v", err)
	}
	if err := opened.WipeDeletedRows(t.Context()); err != nil {
		t.Errorf("after it: %v", err)
	}
}

func TestPurgesInARowAreAllFinished(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		var workers errgroup.Group
		for n := range 8 {
			own := strings.ReplaceAll(results, "lamp", fmt.Sprint("lamp ", n))
			s.purge(s.apply(s.entry(fmt.Sprint("Made-up ", n), own)).Entries[0].ID)
			workers.Go(func() error { return s.FinishPurge(t.Context(), "", 1) })
			workers.Go(func() error { return s.FinishPurge(t.Context(), "", 1) })
		}
		s.check(workers.Wait())
		if left, err := s.Store.UnfinishedPurges(t.Context()); err != nil || len(left) > 0 {
			t.Errorf("%d are unfinished: %v", len(left), err)
		}
	})
}
