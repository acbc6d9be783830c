package publish_test

import (
	"errors"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/publish"
	"cultureboard/internal/store/storetest"
)

func TestAVersionCancelledWhileItIsScoredIsNeverReleased(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		s.apply(s.entry("Made-up B", results))
		before, scored := s.board(catalog.Pin{}).Revision, 0
		// The label is taken again at once, by a version that the running task must not release either.
		s.Tools.Embedder = embedder(func() error {
			if scored++; scored < 2 {
				return nil
			}
			_, err := s.Cancel(t.Context(), id, "2", "ada")
			_, _, stageErr := s.Stage(t.Context(), s.likingAccordions("2").Version, false)
			return errors.Join(err, stageErr)
		})
		task, _, err := s.Stage(t.Context(), s.withEmbeddings("2").Version, false)
		s.check(err)
		s.check(s.Release(t.Context(), task.Subject, 1))
		s.check(s.Release(t.Context(), task.Subject, 2)) // a job that was still queued
		tasks := s.tasks()
		if now := s.board(catalog.Pin{}).Revision; now != before || len(tasks) != 1 || tasks[0].Task == task {
			t.Fatalf("the board is %+v, and the tasks are %+v", now, tasks)
		}
		s.check(s.Release(t.Context(), tasks[0].Task.Subject, 1))
		s.alignedAs(catalog.Pin{Version: "2"}, 1, 1)
	})
}

func TestWhoeverAddsAVersionLearnsThatItWasCancelled(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		s.Tools.Embedder = embedder(func() error {
			_, err := s.Cancel(t.Context(), id, "2", "ada")
			return err
		})
		if _, err := s.Apply(t.Context(), s.withEmbeddings("2")); !errors.Is(err, publish.ErrCancelled) || len(s.tasks()) > 0 {
			t.Errorf("got %v, and the tasks %+v", err, s.tasks())
		}
	})
}

func TestOnlyAWaitingVersionCanBeCancelled(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		_, _, err := s.Stage(t.Context(), s.version("2").Version, false)
		s.check(err)
		s.changesNothing(func() {
			for _, test := range []struct{ benchmarkID, label, saying string }{
				{id, "1", "is released"}, {id, "3", "waiting to be released: 2"}, {"absent", "2", "unknown benchmark"},
			} {
				_, err := s.Cancel(t.Context(), test.benchmarkID, test.label, "ada")
				if benchmark.CodeOf(err) == "" || !strings.Contains(err.Error(), test.saying) {
					t.Errorf("%+v: %v", test, err)
				}
			}
		})
	})
}

func TestWorkThatWasGivenUpCanBeQueuedAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		s.purge(s.apply(s.entry("Made-up B", results)).Entries[0].ID)
		stage := func() {
			_, _, err := s.Stage(t.Context(), s.version("2").Version, false)
			s.check(err)
		}
		stage()
		storetest.Exec(t, s.config, "UPDATE river_job SET state = 'cancelled', finalized_at = created_at")
		stage()
		s.check(s.QueueUnfinishedPurges(t.Context()))
		if tasks := s.tasks(); len(tasks) != 2 || tasks[0].GivenUp || tasks[1].GivenUp {
			t.Errorf("the tasks are %+v", tasks)
		}
	})
}
