package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// Each folder here holds a made-up site as one release left it. None is ever changed or removed.
// After adding a migration, add a folder, named after the new schema:
//
//	go test ./cmd/cultureboard -run TestStoredSites -store-site schema-7
const storedSites = "testdata/sites"

var newStoredSite = flag.String("store-site", "", "add a site of this name to "+storedSites)

type storedExpectations struct {
	Figures    publicFigures      `json:"figures"`
	Submission webtest.Submission `json:"submission"`
	HasStudies bool               `json:"has_studies"`
}

func storeSite(t *testing.T, folder string) {
	home := siteHome{Config: storetest.SQLite(t)}
	var expected storedExpectations
	// The database is closed when this ends, which folds its log into the one file.
	if !t.Run("furnish", func(t *testing.T) {
		site, waiting := furnish(t, home)
		expected = storedExpectations{readFigures(t, site), waiting, true}
	}) {
		t.FailNow()
	}
	written, err := json.MarshalIndent(expected, "", " ")
	noErrors(t, err, os.MkdirAll(storedSites, 0o750), os.Mkdir(folder, 0o750))
	home.run(t, "backup", filepath.Join(folder, "backup.zip")).ok(t)
	noErrors(t,
		os.WriteFile(filepath.Join(folder, "data-folder.zip"), []byte(zipOf(t, os.DirFS(home.DataDir))), 0o600),
		os.WriteFile(filepath.Join(folder, "expected.json"), append(written, '\n'), 0o600))
}

// withOldIntervals is the stored site whose intervals have been corrected since. Its point figures must still be the same.
const withOldIntervals = "schema-5"

func withoutIntervals(figures publicFigures) publicFigures {
	for _, revision := range figures.Revisions {
		for i := range revision.Rows {
			revision.Rows[i].Low, revision.Rows[i].High = nil, nil
		}
	}
	return figures
}

// checkNotice looks for the notice of corrected intervals, which must be given once or not at all.
func checkNotice(t *testing.T, site *idleSite, want int) {
	t.Helper()
	for _, path := range []string{"/changes", "/changes.atom", "/api/v1/changes"} {
		given := string(site.Get(t, path).Body) + string(site.Get(t, path+"?limit=1&page=2").Body)
		if got := strings.Count(given, "No point figure moved"); got != want {
			t.Errorf("%s gives the notice %d times, want %d", path, got, want)
		}
	}
	type notice struct {
		CreatedAt time.Time `json:"created_at"`
	}
	for _, given := range webtest.Decode[struct{ Notices []notice }](site.Get(t, "/api/v1/changes")).Notices {
		if time.Since(given.CreatedAt).Abs() > time.Hour {
			t.Errorf("the notice is dated %v, and not by the upgrade", given.CreatedAt)
		}
	}
}

func (want storedExpectations) check(t *testing.T, home siteHome, corrected bool) {
	t.Helper()
	site := home.serve(t)
	got, notices := readFigures(t, site), 0
	if corrected {
		got, want.Figures, notices = withoutIntervals(got), withoutIntervals(want.Figures), 1
	}
	if !reflect.DeepEqual(got, want.Figures) {
		t.Errorf("want %+v\ngot %+v", want.Figures, got)
	}
	checkNotice(t, site, notices)
	if want.HasStudies {
		checkStudies(t, site)
	}
	for _, revision := range want.Figures.Revisions {
		if n := reproduceArchive(t, site.Site, smallBoard, fmt.Sprint("at=", revision.Revision), "results.jsonl"); n != revision.Total {
			t.Errorf("the archive of revision %d reproduces %d of %d entries", revision.Revision, n, revision.Total)
		}
	}
	site.Do(t, http.MethodGet, want.Submission.API(), webtest.Bearer(want.Submission.Token)).Expect(http.StatusOK, want.Submission.Status)
	mustSay(t, home.run(t, "maintainer", "list").ok(t).out, "keeper")
	if open, err := site.Store.Corrections(t.Context(), benchmark.Open); len(open) != 1 {
		t.Error("corrections:", open, err)
	}
}

func TestStoredSitesStillOpenAndRestore(t *testing.T) {
	if *newStoredSite != "" {
		storeSite(t, filepath.Join(storedSites, *newStoredSite))
	}
	sites, err := os.ReadDir(storedSites)
	if len(sites) == 0 {
		t.Fatal("there is no stored site:", err)
	}
	for _, site := range sites {
		t.Run(site.Name(), func(t *testing.T) {
			folder, home := filepath.Join(storedSites, site.Name()), siteHome{Config: storetest.SQLite(t)}
			var want storedExpectations
			noErrors(t, json.Unmarshal([]byte(contentOf(t, filepath.Join(folder, "expected.json"))), &want),
				os.CopyFS(home.DataDir, unzipped(t, filepath.Join(folder, "data-folder.zip"))))
			corrected := site.Name() == withOldIntervals
			want.check(t, home, corrected)
			storetest.Both(t, func(t *testing.T, config store.Config) {
				home := siteHome{Config: config}
				home.run(t, "restore", filepath.Join(folder, "backup.zip")).ok(t)
				want.check(t, home, corrected)
			})
		})
	}
}

// The stored scores are made plainly wrong here, so that serving them would show.
func TestScoresThatAnEarlierReleaseStoredAreNeverServed(t *testing.T) {
	t.Parallel()
	home := siteHome{Config: storetest.SQLite(t)}
	home.run(t, "restore", filepath.Join(storedSites, withOldIntervals, "backup.zip")).ok(t)
	const stale = `[{"metric": "score", "dimension": "all", "scope": "all", "value": 0.5, "low": 0.123456, "high": 0.5}]`
	storetest.Exec(t, home.Config, "UPDATE scorings SET scores = $1 WHERE formula > 0", []byte(stale))
	if got := reproduceArchive(t, home.serve(t).Site, smallBoard, "at=2", "results.jsonl"); got != 1 {
		t.Errorf("%d entries were reproduced", got)
	}
}

func TestTheNoticeOfCorrectedIntervalsKeepsItsDateInABackup(t *testing.T) {
	t.Parallel()
	from := siteHome{Config: storetest.SQLite(t)}
	from.run(t, "restore", filepath.Join(storedSites, withOldIntervals, "backup.zip")).ok(t)
	storetest.Exec(t, from.Config, "UPDATE site SET intervals_corrected_at = '2020-02-03 04:05:06'")
	file := from.backUp(t)
	storetest.Both(t, func(t *testing.T, config store.Config) {
		to := siteHome{Config: config}
		to.run(t, "restore", file).ok(t)
		site := to.serve(t)
		site.Get(t, "/changes").Expect(http.StatusOK, "corrected on all revisions on 3 February 2020")
		site.Get(t, "/api/v1/changes").Expect(http.StatusOK, "2020-02-03T04:05:06Z")
	})
}
