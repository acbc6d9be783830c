package main

import (
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// Each folder here holds a made-up site as one release left it. None is ever changed or removed.
// After adding a migration, add a folder, named after the new schema:
//
//	go test ./cmd/cultureboard -run TestStoredSites -store-site schema-6
const storedSites = "testdata/sites"

var newStoredSite = flag.String("store-site", "", "add a site of this name to "+storedSites)

type storedExpectations struct {
	Figures    publicFigures      `json:"figures"`
	Submission webtest.Submission `json:"submission"`
}

func storeSite(t *testing.T, folder string) {
	home := siteHome{Config: storetest.SQLite(t)}
	var expected storedExpectations
	// The database is closed when this ends, which folds its log into the one file.
	if !t.Run("furnish", func(t *testing.T) {
		site, waiting := furnish(t, home)
		expected = storedExpectations{readFigures(t, site), waiting}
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

func (want storedExpectations) check(t *testing.T, home siteHome) {
	t.Helper()
	site := home.serve(t)
	if got := readFigures(t, site); !reflect.DeepEqual(got, want.Figures) {
		t.Errorf("want %+v\ngot %+v", want.Figures, got)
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
			want.check(t, home)
			storetest.Both(t, func(t *testing.T, config store.Config) {
				home := siteHome{Config: config}
				home.run(t, "restore", filepath.Join(folder, "backup.zip")).ok(t)
				want.check(t, home)
			})
		})
	}
}
