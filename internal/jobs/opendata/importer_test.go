package opendata

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

var alder, birch, cedar = madeUpSet("alder", "1"), madeUpSet("birch", "1"), madeUpSet("cedar", "1")

func TestASetThatFailsStopsNoOtherAndIsTriedAtTheNextStart(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s := newSite(t, config)
		s.offer("birch", "<html>Sign in to use this network")
		s.offer("cedar", wholeCopy)
		im := s.start(alder, birch, cedar)
		if before, err := im.Progress(t.Context()); !reflect.DeepEqual(before, Progress{Total: 3, Coming: []string{"ALDER", "BIRCH", "CEDAR"}}) {
			t.Errorf("before any work: %+v, %v", before, err)
		}
		progress := s.work(im)
		if progress.Done != 1 || len(progress.Failed) != 2 ||
			progress.Failed[0] != (Failed{"ALDER", "the server answered 404 Not Found for prompts.csv"}) ||
			!strings.HasPrefix(progress.Failed[1].Cause, "prompts.csv has 1 problem: ") {
			t.Errorf("got %+v", progress)
		}
		s.expectRequests("alder", "birch", "cedar")
		s.expectVersion("birch", "")
		s.expectVersion("cedar", "1")

		s.offer("alder", wholeCopy)
		s.offer("birch", wholeCopy)
		s.work(im)
		s.expectRequests()
		if progress := s.work(s.start(alder, birch, cedar)); !progress.IsComplete() {
			t.Errorf("after the next start: %+v", progress)
		}
		s.expectRequests("alder", "birch")
		if _, err := os.Stat(im.DownloadDir); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("the downloads are still there: %v", err)
		}
	})
}

func TestASiteThatHasEverythingDoesNothing(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.offer("alder", wholeCopy)
	s.work(s.start(alder))
	s.expectRequests("alder")
	im := s.start(alder)
	if progress, err := im.Progress(t.Context()); !progress.IsComplete() || err != nil {
		t.Errorf("got %+v, %v", progress, err)
	}
	s.work(im)
	s.expectRequests()
}

func TestOlderAndPartialVersionsAreUpgradedButNeverByASmallerCopy(t *testing.T) {
	storetest.Both(t, func(t *testing.T, config store.Config) {
		s := newSite(t, config)
		for _, step := range []struct{ release, copy, want string }{
			{"1", partialCopy, "1-partial"},
			{"1", wholeCopy, "1"},
			{"2", partialCopy, "1"},
			{"2", wholeCopy, "2"},
		} {
			s.offer("alder", step.copy)
			set := madeUpSet("alder", step.release)
			set.EarlierVersions = []string{"1"}
			if progress := s.work(s.start(set)); !progress.IsComplete() {
				t.Errorf("%+v: %+v", step, progress)
			}
			s.expectVersion("alder", step.want)
		}
	})
}

func TestAMaintainersOwnVersionIsNotReplacedUnasked(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.offer("alder", wholeCopy)
	s.work(s.start(madeUpSet("alder", "own")))
	s.expectRequests("alder")
	if progress := s.work(s.start(alder)); !reflect.DeepEqual(progress.Failed, []Failed{{"ALDER", string(conflicts)}}) {
		t.Errorf("got %+v", progress)
	}
	s.expectVersion("alder", "own")
	s.expectRequests()
}

func TestAHostThatWasDownIsTriedAgainAfterAnotherReplicasStart(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.offer("alder", wholeCopy)
	first := s.start(alder)
	first.hosts[s.mirror.Listener.Addr().String()] = false
	if progress := s.work(first); len(progress.Unreachable) != 1 {
		t.Fatalf("while the host is taken to be down: %+v", progress)
	}
	s.start(alder)
	if progress := s.work(first); !progress.IsComplete() {
		t.Errorf("got %+v", progress)
	}
}

func TestADeadReplicasSetIsTakenOverBeforeTheNextIsBegun(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		t.Parallel()
		s := newSite(t, config)
		s.offer("alder", wholeCopy)
		s.offer("birch", wholeCopy)
		s.start(alder, birch)
		storetest.Die(t, s.store, store.Import("alder"))
		if progress := s.work(s.start(alder, birch)); !progress.IsComplete() {
			t.Errorf("got %+v", progress)
		}
		s.expectRequests("alder", "birch")
	})
}

func TestAnImportThatIsGivenUpStopsNoOther(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	s.offer("birch", wholeCopy)
	im := s.start(alder, birch)
	check(t, im.Handler().GiveUp(t.Context(), "alder"))
	if progress := s.work(im); progress.Done != 1 || !reflect.DeepEqual(progress.Failed, []Failed{{"ALDER", string(brokeOff)}}) {
		t.Errorf("got %+v", progress)
	}
	s.expectRequests("birch")
}

func TestWhatReadersAreToldNamesNoPathOrCommand(t *testing.T) {
	s := newSite(t, storetest.SQLite(t))
	panicking, unreadable := birch, madeUpSet("elm", "1")
	panicking.Build = func(*upstream.Folder) ([]benchmark.Bundle, error) { panic("made up") }
	unreadable.Build = func(*upstream.Folder) ([]benchmark.Bundle, error) {
		_, err := os.ReadFile(s.folder)
		return nil, err
	}
	for _, name := range []string{"birch", "cedar", "elm"} {
		s.offer(name, wholeCopy)
	}
	im := s.start(alder, panicking, cedar, unreadable)
	im.Origin.Folder = s.folder
	sameID, err := cedar.Read(os.DirFS(im.Origin.Of(cedar).Folder))
	check(t, err)
	_, err = im.Publisher.AddBundles(t.Context(), sameID.Bundles, true)
	check(t, err)

	want := []Failed{{"ALDER", string(noCopy)}, {"BIRCH", string(internal)}, {"CEDAR", string(conflicts)}, {"ELM", string(internal)}}
	if progress := s.work(im); !reflect.DeepEqual(progress.Failed, want) {
		t.Errorf("got %+v", progress)
	}
	s.expectRequests()
}
