package web_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// archiveText is the names and contents of all of an archive's files.
func archiveText(t *testing.T, r *webtest.Response) string {
	t.Helper()
	files, err := zip.NewReader(bytes.NewReader(r.Body), int64(len(r.Body)))
	if err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for _, file := range files.File {
		content, err := fs.ReadFile(files, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		all.WriteString(file.Name + "\n" + string(content))
	}
	return all.String()
}

func TestWhatIsHiddenLeavesArchivesAndSamplesOfEveryRevision(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.Start(t, config)
		site.Add(t, commentedTrees(t))
		entry := site.Leaderboard(t, "trees", "").Rows[0].Entry
		site.Add(t, trees(t, cedar))
		const archive = "/api/v1/benchmarks/trees/archive.zip?at=1"
		samples := "/api/v1/entries/" + entry + "/samples?at=1"
		picture := string(site.Get(t, "/entries/"+entry+"/media?prompt=NG-food-0").Body)
		before := site.Get(t, archive)
		sameTag := http.Header{"If-None-Match": {before.Header.Get("Etag")}}
		if status := site.Do(t, http.MethodGet, archive, sameTag).Status; status != http.StatusNotModified || !strings.Contains(archiveText(t, before), picture) {
			t.Errorf("the archive lacks a picture, or is sent again with status %d", status)
		}
		for _, part := range []benchmark.HiddenPart{
			{EntryID: entry, Prompt: "ng-food-0", Sample: "0", Part: benchmark.ContentPart},
			{EntryID: entry, Prompt: "fr-food-0", Sample: "0", Part: benchmark.CommentPart("comment on FR-food-0")},
		} {
			if err := site.Store.ChangeBoards(t.Context(), func(tx *store.Store) error { return tx.SetHidden(t.Context(), part, true) }); err != nil {
				t.Fatal(err)
			}
		}
		for _, row := range site.Get(t, "/api/v1/benchmarks/trees/samples.csv?at=1").Records() {
			if (row["hidden"] == "true") != (row["prompt"] == "NG-food-0") {
				t.Errorf("samples.csv has %v", row)
			}
		}
		const files = "/api/v1/benchmarks/trees/"
		unseen := list{"text of", "picture-of", "comment on", cedar}
		site.Check(t,
			scenario{Path: files + "samples.csv?at=1", Type: webtest.CSV, Says: list{"NG-food-0"}, Omits: unseen},
			scenario{Path: files + "findings.csv?at=1", Type: webtest.CSV, Says: list{"NG-food-1"}, Omits: append(unseen, "NG-food-0")},
		)
		for _, text := range (list{archiveText(t, site.Do(t, http.MethodGet, archive, sameTag)), site.Get(t, samples).Text()}) {
			for words, want := range map[string]bool{
				"text of NG-food-0": false, picture: false, "picture-of-NG-food-0": false, "comment on FR-food-0": false, contact: false, cedar: false,
				"comment on NG-food-0": false, "text of FR-food-0": true, "comment on NG-food-1": true,
			} {
				if strings.Contains(text, words) != want {
					t.Errorf("%.40q… holds %q: %t", text, words, !want)
				}
			}
		}
	})
}

func TestAnArchiveThatFailsHalfWayDoesNotEndAsIfWhole(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	picture := sha256.Sum256(site.Get(t, webtest.Decode[struct{ Rows []struct{ Media string } }](
		site.Get(t, "/api/v1/entries/{demo-activities}/samples")).Rows[0].Media[len(site.URL):]).Body)
	if err := site.Publisher.Blobs.Delete(t.Context(), hex.EncodeToString(picture[:])); err != nil {
		t.Fatal(err)
	}
	// There are more tries than one client may have at once, to show that each gives up its place.
	for range 9 {
		answer, err := site.Client().Get(site.URL + "/api/v1/benchmarks/demo-activities/archive.zip")
		if err != nil {
			t.Fatal(err)
		}
		_, err = io.Copy(io.Discard, answer.Body)
		if _ = answer.Body.Close(); !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(site.Log.String(), "archive.zip") {
			t.Errorf("status %d, ending with %v; logged: %s", answer.StatusCode, err, site.Log)
		}
	}
}
