//go:build unix

package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"cultureboard/internal/dataset"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// openDataNotice is what the home page says of the open data.
func (s *server) openDataNotice(t *testing.T) string {
	t.Helper()
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(s.get("/").expect(t, http.StatusOK).body))
	must(t, err)
	return strings.Join(strings.Fields(page.Find("#open-data").Text()), " ")
}

// awaitOpenData reads the home page, which must answer every time, until nothing more is on its way.
func (s *server) awaitOpenData(t *testing.T) (notice string) {
	t.Helper()
	waitUntil(t, time.Now().Add(5*patience), "the open data was in", func() bool {
		s.get("/countries").expect(t, http.StatusOK)
		notice = s.openDataNotice(t)
		return !strings.Contains(notice, "being added")
	})
	return notice
}

// expectOpenData holds a site to having each of the sets once, and to saying that it lacks the others.
func (s *site) expectOpenData(at *server, sets []dataset.Dataset) {
	t := s.t
	t.Helper()
	notice := at.awaitOpenData(t)
	for _, set := range dataset.All() {
		offered := slices.ContainsFunc(sets, func(other dataset.Dataset) bool { return other.Name == set.Name })
		if strings.Contains(notice, set.Title+" could not be added") == offered {
			t.Errorf("%s (offered: %t): the home page says %q", set.Name, offered, notice)
		}
		for id, label := range set.Versions {
			if !offered {
				continue
			}
			// The label of a partial copy starts with the whole one's.
			board := decode[leaderboard](t, at.get("/api/v1/benchmarks/"+id+"/leaderboard").expect(t, http.StatusOK))
			revisions := s.count("revisions r JOIN versions v ON v.id = version_id WHERE v.benchmark_id = $1 AND label = $2", id, board.Version)
			if !strings.HasPrefix(board.Version, label) || revisions != 1 {
				t.Errorf("%s is at version %s with %d revisions, want %s with one", id, board.Version, revisions, label)
			}
		}
	}
}

func TestASiteFillsItselfFromAFolderWithNoNetwork(t *testing.T) {
	t.Parallel()
	folder, sets := openData(t)
	unused := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was asked for", r.URL) }))
	t.Cleanup(unused.Close)
	s := newSite(t, storetest.SQLite(t))
	at := s.start("--open-data", "--open-data-mirror", unused.URL, "--open-data-from", folder).ready(t)
	s.expectOpenData(at, sets)
	if notice := at.openDataNotice(t); strings.Contains(notice, folder) {
		t.Errorf("the home page names a folder of the server: %s", notice)
	}
}

func TestAnImportThatIsKilledGoesOnAtTheNextStart(t *testing.T) {
	t.Parallel()
	m, config := newMirror(t), storetest.SQLite(t)
	s, paths := newSite(t, config).furnish(), m.paths()
	for kill := 1; kill <= openDataKills; kill++ {
		path := paths[len(paths)*kill/(openDataKills+1)]
		awaitStall := m.stall(t, path)
		at := s.start(m.flags()...).ready(t)
		awaitStall()
		set, err := dataset.Find(strings.Split(path, "/")[0])
		must(t, err)
		if notice := at.openDataNotice(t); !strings.Contains(notice, "Now: "+set.Title) {
			t.Errorf("while %s is downloaded, the home page says %q", path, notice)
		}
		s.approve(at, at.sendForReview(t, at.submit(t, s.newUpload())))
		at.kill()
	}
	at := s.start(m.flags()...).ready(t)
	s.expectOpenData(at, m.sets)
	m.expectEachFileSentOnce(t)
	s.audit(at)
	waitFor(t, "the downloads were removed", func() bool {
		left, err := filepath.Glob(filepath.Join(config.DataDir, "*download*"))
		return err == nil && len(left) == 0
	})
}

func TestReplicasDownloadAndImportEachSetOnce(t *testing.T) {
	t.Parallel()
	m, s := newMirror(t), newSite(t, storetest.Postgres(t))
	// They share the folder of files, as they would a bucket.
	one, other := s.start(m.flags()...), s.start(m.flags()...)
	s.expectOpenData(one.ready(t), m.sets)
	s.expectOpenData(other.ready(t), m.sets)
	m.expectEachFileSentOnce(t)
	if imported := strings.Count(one.log()+other.log(), "imported open data"); imported != len(m.sets) {
		t.Errorf("%d imports of %d sets", imported, len(m.sets))
	}
}

func TestAReplicaTakesOverTheImportOfOneThatWasKilled(t *testing.T) {
	t.Parallel()
	m, s := newMirror(t), newSite(t, storetest.Postgres(t))
	awaitStall := m.stall(t, m.paths()[0])
	victim := s.startReplica(m.flags()...).ready(t)
	awaitStall()
	survivor := s.startReplica(m.flags()...).ready(t)
	if got, want := survivor.openDataNotice(t), victim.openDataNotice(t); got != want || s.held(store.ImportTask) != 1 {
		t.Errorf("one says %q and the other %q, with %d imports under way", got, want, s.held(store.ImportTask))
	}
	victim.kill()
	s.expectOpenData(survivor, m.sets)
	m.expectEachFileSentOnce(t)
}

func TestWithADeadMirrorTheSiteSaysWhatItLacksInOneSentence(t *testing.T) {
	t.Parallel()
	dead := httptest.NewServer(http.NotFoundHandler())
	dead.Close()
	s := newSite(t, storetest.SQLite(t))
	at := s.start("--open-data", "--open-data-mirror", strings.Replace(dead.URL, "//", "//keeper:secret@", 1)).ready(t)
	notice := at.awaitOpenData(t)
	for _, set := range dataset.All() {
		if !strings.Contains(notice, set.Title) || !strings.Contains(at.log(), "dataset="+set.Name+" error=") {
			t.Errorf("%s is missing from %q, or from the log", set.Name, notice)
		}
	}
	if strings.Count(notice, ".") != 1 || strings.Contains(notice+at.log(), "secret") {
		t.Errorf("the home page says %q, and the log:\n%s", notice, at.log())
	}
	at.get("/benchmarks/cultivate").expect(t, http.StatusOK)

	at.kill()
	if notice := s.serve().openDataNotice(t); notice != "" {
		t.Errorf("without --open-data, the home page says %q", notice)
	}
}
