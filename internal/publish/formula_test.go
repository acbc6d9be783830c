package publish_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/method"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// upgraded is the site as a release with a raised formula finds it. That release scores as the given version would.
func (s site) upgraded(today publish.Change) site {
	s.t.Helper()
	storetest.ScoredByOlderFormula(s.t, s.config, today.Version)
	s.catalog = catalog.New(s.Store)
	s.check(s.QueueRescoring(s.t.Context()))
	return s
}

// likingAccordions gives the example's results a higher figure in France.
func (s site) likingAccordions(label string) publish.Change {
	return s.version(label, `"cheese board"`, `"accordion"`)
}

func (s site) rescore() error {
	s.t.Helper()
	tasks := s.tasks()
	if len(tasks) != 1 || tasks[0].Task.Name != publish.RescoreTask {
		s.t.Fatalf("tasks: %+v", tasks)
	}
	return s.Rescore(s.t.Context(), tasks[0].Task.Subject, 1)
}

// alignedAs checks each scored entry's alignment of objects in France.
func (s site) alignedAs(pin catalog.Pin, want ...float64) {
	s.t.Helper()
	b := s.board(pin)
	var got []float64
	for _, result := range b.Column(b.Scored, b.Metric("align").In("objects"), board.Filter{}, board.NoIntervals) {
		got = append(got, result.Countries["FR"].Value)
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("at %+v the entries have %v, want %v", pin, got, want)
	}
}

// addPrivately stores the example's results with no revision, and gives the entry's id.
func (s site) addPrivately(model string) string {
	s.t.Helper()
	sub := benchmark.Submission{EntryID: benchmark.NewID(), BenchmarkID: id, VersionID: s.board(catalog.Pin{}).Revision.VersionID, Details: benchmark.Details{Model: model}}
	s.check(s.AddPrivately(s.t.Context(), sub, s.entry(model, results).Entries[0].Results, nothingElse))
	return sub.EntryID
}

func nothingElse(*store.Store) error { return nil }

func TestARaisedFormulaMakesOneRevisionHoweverManyReplicasWorkOnIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		s.apply(s.version("2"))
		s.apply(s.entry("Made-up B", results))
		s.apply(report("Made-up C", 0.5))
		if s.check(s.QueueRescoring(t.Context())); len(s.tasks()) > 0 {
			t.Fatalf("with no formula raised, there are tasks: %+v", s.tasks())
		}
		s = s.upgraded(s.likingAccordions("2"))
		s.check(s.QueueRescoring(t.Context())) // a second replica starts
		before, revisions, task := s.board(catalog.Pin{}).Revision, len(s.public().History(id)), s.tasks()[0].Task
		s.alignedAs(catalog.Pin{}, 0.5, 0.5)

		var replicas errgroup.Group
		for range 3 {
			replicas.Go(func() error { return s.Rescore(t.Context(), task.Subject, 1) })
		}
		s.check(replicas.Wait())
		s.alignedAs(catalog.Pin{}, 1, 1)
		s.alignedAs(catalog.Pin{At: strconv.Itoa(before.Number)}, 0.5, 0.5)
		now := s.board(catalog.Pin{})
		if now.Revision.Number != revisions+1 || now.Revision.Formula != now.Formula || len(now.Reported) != 1 ||
			!strings.Contains(now.Revision.Cause, "2 entries was scored again") {
			t.Errorf("after %d revisions, the board is %+v, with %v", revisions, now.Revision, ids(now.Listed()))
		}
		if replaced := s.board(catalog.Pin{Version: "1"}); replaced.Revision.Formula != before.Formula {
			t.Errorf("the replaced version was scored again: %+v", replaced.Revision)
		}
		s.check(s.Store.FinishTask(t.Context(), task))
		if s.check(s.QueueRescoring(t.Context())); len(s.tasks()) > 0 {
			t.Errorf("the next start queues %+v", s.tasks())
		}
	})
}

func TestWhatJoinsAnOutdatedBoardHasItScoredAgainFirst(t *testing.T) {
	for name, join := range map[string]func(s site, waiting string){
		"an entry":      func(s site, _ string) { s.apply(s.entry("Made-up B", results)) },
		"an approval":   func(s site, waiting string) { s.check(s.Admit(s.t.Context(), waiting, false, nothingElse)) },
		"a new version": func(s site, _ string) { s.apply(s.likingAccordions("2")); s.apply(s.entry("Made-up B", results)) },
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(_ *testing.T, s site) {
				s.apply(s.entry("Made-up A", results))
				waiting := s.addPrivately("Made-up W")
				s = s.upgraded(s.likingAccordions("1"))
				join(s, waiting)
				s.alignedAs(catalog.Pin{At: "2"}, 0.5)
				s.alignedAs(catalog.Pin{At: "3"}, 1)
				s.alignedAs(catalog.Pin{}, 1, 1)
				s.changesNothing(func() { s.check(s.rescore()) })
			})
		})
	}
}

func TestRescoringThatFailsKeepsTheOldBoardWholeAndGoesOnWhereItStopped(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		first := s.apply(s.entry("Made-up A", results)).Entries[0].ID
		s.apply(s.entry("Made-up B", results))
		s.apply(s.entry("Made-up C", results))
		waiting := s.addPrivately("Made-up W")
		s = s.upgraded(s.withEmbeddings("1"))
		s.changesNothing(func() {
			for _, err := range []error{s.rescore(), s.Admit(t.Context(), waiting, false, nothingElse)} {
				if benchmark.CodeOf(err) != benchmark.Unavailable {
					t.Errorf("with no embedder: %v", err)
				}
			}
		})
		s.refuses("must first be scored by this release's formula", s.entry("Made-up D", `{"prompt": "fr-dinner", "refused": true}`))
		// What needs no scoring still works.
		s.apply(report("Made-up E", 0.5))
		s.check(s.Retract(t.Context(), first, "ada", "Made up"))

		scored := 0
		s.Tools = method.Tools{Embedder: embedder(func() error {
			if scored++; scored == 2 {
				return context.Canceled
			}
			return nil
		})}
		if err := s.rescore(); !errors.Is(err, context.Canceled) {
			t.Fatalf("it was not cut short: %v", err)
		}
		s.alignedAs(catalog.Pin{}, 0.5, 0.5)
		s.check(s.rescore())
		s.alignedAs(catalog.Pin{}, 1, 1)
		if scored != 3 {
			t.Errorf("two entries and one interruption took %d scorings", scored)
		}
	})
}

func TestAnEntryRetractedDuringRescoringStaysOff(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		first := s.apply(s.entry("Made-up A", results)).Entries[0].ID
		second := s.apply(s.entry("Made-up B", results)).Entries[0].ID
		s = s.upgraded(s.withEmbeddings("1"))
		s.Tools.Embedder = embedder(sync.OnceValue(func() error { return s.Retract(t.Context(), first, "ada", "Made up") }))
		s.check(s.rescore())
		if s.alignedAs(catalog.Pin{}, 1); !slices.Equal(ids(s.board(catalog.Pin{}).Scored), []string{second}) {
			t.Errorf("the board lists %v", ids(s.board(catalog.Pin{}).Scored))
		}
	})
}

func TestAnOlderReleaseNeverScoresANewerBoard(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		waiting := s.addPrivately("Made-up W")
		storetest.ShiftFormulas(t, s.config, +1)
		s.catalog = catalog.New(s.Store)
		newer := s.board(catalog.Pin{}).Revision
		if s.check(s.QueueRescoring(t.Context())); len(s.tasks()) > 0 {
			t.Errorf("it queues %+v", s.tasks())
		}
		s.refuses("newer release", s.entry("Made-up B", results))
		s.refuses("newer release", s.version("2"))
		imported := s.version("3")
		imported.Once = true
		s.refuses("newer release", imported)
		theirTask := fmt.Sprintf("%s by formula %d", id, newer.Formula)
		for _, err := range []error{s.Admit(t.Context(), waiting, false, nothingElse), s.Rescore(t.Context(), theirTask, 1)} {
			if err == nil || !strings.Contains(err.Error(), "upgrade cultureboard") {
				t.Errorf("want a refusal, got %v", err)
			}
		}
		if now := s.board(catalog.Pin{}).Revision; now != newer {
			t.Errorf("the board became %+v", now)
		}
	})
}

func TestTheStoreRefusesARevisionOfTwoFormulas(t *testing.T) {
	onBoth(t, func(t *testing.T, s site) {
		s.apply(s.entry("Made-up A", results))
		s.apply(s.entry("Made-up B", results))
		s = s.upgraded(s.version("1"))
		old := s.board(catalog.Pin{})
		s.check(s.rescore())
		mixed := []int64{old.Scored[0].ScoringID, s.board(catalog.Pin{}).Scored[1].ScoringID}
		err := s.Store.ChangeBoards(t.Context(), func(tx *store.Store) error { return tx.AddRevision(t.Context(), old.Revision, mixed) })
		if err == nil || !strings.Contains(err.Error(), "formulas") {
			t.Errorf("got %v", err)
		}
	})
}
