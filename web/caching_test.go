package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/board/summary"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/static"
	"cultureboard/web/webtest"
)

func TestAnotherProgramsChangeShowsWithoutARestart(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.Start(t, config)
		site.Check(t, scenario{Path: "/benchmarks/trees", Status: 404}, scenario{Path: "/", Omits: list{alder}})

		site.Add(t, trees(t, alder))
		site.Check(t, scenario{Path: "/", Says: list{alder}, Omits: list{cedar}}, scenario{Path: "/models/made-up-cedar", Status: 404})
		before, then := site.Get(t, "/benchmarks/trees"), "at="+strconv.Itoa(site.Leaderboard(t, "trees", "").Revision)

		site.Add(t, trees(t, alder, cedar))
		after := site.Do(t, http.MethodGet, "/benchmarks/trees", http.Header{"If-None-Match": {before.Header.Get("Etag")}})
		if got := after.Texts(rowNames); after.Status != http.StatusOK || !slices.Equal(got, list{cedar, alder}) {
			t.Errorf("after a new entry, a reader with the old page gets %d and %q", after.Status, got)
		}
		site.Check(t,
			scenario{Path: "/", Says: list{cedar}},
			scenario{Path: "/models/made-up-cedar", Says: list{cedar}},
			scenario{Path: "/api/v1/benchmarks/trees/leaderboard", Type: webtest.JSON, Says: list{cedar}},
			scenario{Path: "/benchmarks/trees?" + then, Says: list{alder, "as it stood"}, Omits: list{cedar}},
		)
	})
}

func TestRemovingTheDemoShowsWithoutARestart(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.StartDemo(t, config)
		entry := "/entries/" + site.Leaderboard(t, "demo-activities", "").Rows[0].Entry
		site.Check(t, scenario{Path: "/", Says: list{summary.MadeUp}}, scenario{Path: entry})
		if _, err := site.Publisher.Store.RemoveDemo(t.Context()); err != nil {
			t.Fatal(err)
		}
		// New rows may take the removed ones' keys, under which the server still keeps boards.
		site.Add(t, trees(t, alder, birch, cedar))
		site.Check(t,
			scenario{Path: "/", Says: list{"CULTIVate", cedar}, Omits: list{summary.MadeUp}},
			scenario{Path: "/benchmarks/demo-activities", Status: 404},
			scenario{Path: entry, Status: 404},
			scenario{Path: "/benchmarks/trees", Says: list{cedar, "70.0%"}, Omits: list{summary.MadeUp}},
		)
	})
}

func TestRepliesAreTaggedAndCompressed(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	tags := map[string]bool{}
	for path, cacheControl := range map[string]string{
		"/benchmarks/demo-activities":                        "no-cache",
		"/benchmarks/demo-activities?group=south":            "no-cache",
		"/api/v1/benchmarks/demo-activities/leaderboard":     "no-cache",
		"/api/v1/benchmarks/demo-activities/leaderboard.csv": "no-cache",
		static.URL("css/site.css"):                           "immutable",
		static.Prefix + "another-release/js/charts.js":       "no-cache",
	} {
		plain := site.Get(t, path)
		tag := plain.Header.Get("Etag")
		if tag == "" || tags[tag] || !strings.Contains(plain.Header.Get("Cache-Control"), cacheControl) || plain.Header.Get("Vary") != "Accept-Encoding" {
			t.Errorf("%s has the header %v", path, plain.Header)
		}
		tags[tag] = true
		for sent, status := range map[string]int{tag: 304, `"other", ` + tag: 304, `"other"`: 200} {
			if r := site.Do(t, http.MethodGet, path, http.Header{"If-None-Match": {sent}}); r.Status != status {
				t.Errorf("%s with If-None-Match %s: status %d, want %d", path, sent, r.Status, status)
			}
		}
		for accepted, compressed := range map[string]bool{"gzip": true, "br, gzip;q=0.5": true, "gzip;q=0": false, "br": false} {
			r := site.Do(t, http.MethodGet, path, http.Header{"Accept-Encoding": {accepted}})
			if (r.Header.Get("Content-Encoding") == "gzip") != compressed {
				t.Errorf("%s for %q has the encoding %q", path, accepted, r.Header.Get("Content-Encoding"))
			} else if compressed && !bytes.Equal(unzip(t, r.Body), plain.Body) || !compressed && !bytes.Equal(r.Body, plain.Body) {
				t.Errorf("%s for %q has another body", path, accepted)
			}
		}
		if head := site.Do(t, http.MethodHead, path, nil); head.Status != http.StatusOK || head.Header.Get("Content-Length") != strconv.Itoa(len(plain.Body)) {
			t.Errorf("HEAD %s: status %d, %v", path, head.Status, head.Header)
		}
	}
}

func unzip(t *testing.T, compressed []byte) []byte {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return plain
}
