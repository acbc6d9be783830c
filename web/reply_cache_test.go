package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"cultureboard/static"
	"cultureboard/web/webtest"
)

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
