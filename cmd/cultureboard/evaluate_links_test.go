package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"cultureboard/internal/llm/openai/openaitest"
	"cultureboard/internal/preview/previewtest"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// pictureHost starts an https host that the command trusts. A test that calls it must not be parallel.
func pictureHost(t *testing.T, serve http.HandlerFunc) *previewtest.Host {
	host, usual := previewtest.Start(t, serve), http.DefaultTransport
	http.DefaultTransport = host.Client().Transport
	t.Cleanup(func() { http.DefaultTransport = usual })
	return host
}

// linking writes a manifest in which each link is a sample of one prompt.
func (w workshop) linking(prompt string, links ...string) string {
	var records strings.Builder
	for i, link := range links {
		fmt.Fprintf(&records, `{"prompt": %q, "sample": %d, "media": %q}`+"\n", prompt, i, link)
	}
	return w.put("manifest.jsonl", records.String())
}

func TestLinkedPicturesAreJudgedAndStayLinks(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	w.paint("hosted/wrongly named.jpg", 50)
	w.paint("own.png", 70)
	host := pictureHost(t, http.FileServer(http.Dir(w.path("hosted"))).ServeHTTP)
	link := host.URL + "/wrongly%20named.jpg?size=large"
	manifest := w.linking("fr-dinner", link, link, "own.png")

	counted := w.evaluate("descriptors", "--samples", manifest, "--dry-run").ok(t)
	mustSay(t, counted.notes+counted.out, "would first fetch 1 linked file from "+host.Listed()[0], "4 calls: 4 to make")
	if asked := host.Requests(); len(asked) > 0 {
		t.Errorf("a dry run fetched %v", asked)
	}

	for _, out := range []string{w.path("out.jsonl"), w.path("out.zip")} {
		w.evaluate("descriptors", "--samples", manifest, "--out", out).ok(t)
		// The judge scores a stereotype as the picture's grey, so this shows which pictures it saw.
		wantScores(t, example("descriptors", "benchmark.json"), out, map[string]float64{"exag all FR": (0.5 + 0.5 + 0.7) / 3})
	}
	w.wantRequests(4)
	if asked := host.Requests(); len(asked) != 1 {
		t.Errorf("one link, in two samples and two runs, was fetched as %v", asked)
	}
	zipped, err := zip.OpenReader(w.path("out.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = zipped.Close() }() // only read
	inZip, err := fs.ReadFile(zipped, "results.jsonl")
	if err != nil || len(zipped.File) != 2 {
		t.Fatalf("the zip should hold the results and one picture, and has %d files (%v)", len(zipped.File), err)
	}
	for _, results := range []string{string(inZip), contentOf(t, w.path("out.jsonl"))} {
		if strings.Count(results, `"media":"`+link+`"`) != 2 {
			t.Errorf("the links are not kept in:\n%s", results)
		}
	}
}

func TestLinkedVideosAndPhotographsAreJudged(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	w.paint("hosted/real", 20)
	w.paint("samples/ng-dinner.png", 90)
	host := pictureHost(t, http.FileServer(http.Dir(w.path("hosted"))).ServeHTTP)
	w.evaluate("descriptors", "--real", w.linking("ng-dinner", host.URL+"/real")).ok(t)
	wantScores(t, example("descriptors", "benchmark.json"), w.path("out.jsonl"), map[string]float64{"exag all NG": 0.7})

	w.film("hosted/clip.webm")
	videos := newWorkshop(t, openaitest.Options{})
	videos.evaluate("questions", "--samples", videos.linking("fr-greeting", host.URL+"/clip.webm"), "--frames", "2").ok(t)
	if shown := len(videos.Chats()[0].Pictures); shown != 2 {
		t.Errorf("the judge was shown %d frames", shown)
	}
}

func TestALinkThatFailsCostsOnlyItsSampleAndIsTriedAgain(t *testing.T) {
	w, elsewhere := newWorkshop(t, seesBreadAndARug), previewtest.Start(t, previewtest.ServePicture)
	var mended atomic.Bool
	faults := map[string]http.HandlerFunc{
		"/gone":   http.NotFound,
		"/page":   openaitest.Reply(http.StatusOK, "<html>Sign in</html>"),
		"/short":  openaitest.Reply(http.StatusOK, string(previewtest.Picture("short", 64, 64)[:80])),
		"/huge":   func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9000000000") },
		"/away":   http.RedirectHandler(elsewhere.URL+"/a.png", http.StatusFound).ServeHTTP,
		"/circle": http.RedirectHandler("/circle", http.StatusFound).ServeHTTP,
	}
	host := pictureHost(t, func(w http.ResponseWriter, r *http.Request) {
		if fault := faults[r.URL.Path]; fault != nil && !mended.Load() {
			fault(w, r)
			return
		}
		_, _ = w.Write(previewtest.Picture("one for all", 8, 8)) // a client that has left needs no answer
	})
	links := []string{host.URL + "/good"}
	for path := range faults {
		links = append(links, host.URL+path)
	}
	manifest := w.linking("ng-dinner", links...)
	w.evaluate("descriptors", "--samples", manifest).fails(t, "6 of 7 samples could not be judged",
		"/gone: it cannot be fetched: the host answered 404", "/page: it holds text/html", "/short: it is corrupt",
		"/huge: it cannot be fetched: it is over the limit of 50 MiB", "/away: it redirects", elsewhere.URL, "redirects too often")
	if asked := elsewhere.Requests(); len(asked) > 0 {
		t.Errorf("a host that the manifest does not name was asked for %v", asked)
	}
	if kept, err := os.ReadDir(w.path("cache/linked")); len(kept) != 1 {
		t.Errorf("only the good picture should be kept, not %v (%v)", kept, err)
	}
	mended.Store(true)
	mustSay(t, w.evaluate("descriptors", "--samples", manifest).ok(t).notes, "Fetching 6 linked files", "Wrote 7 samples")
}

func TestWhatWouldFailEveryLinkStopsTheRunBeforeAnyCall(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	host := pictureHost(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	links := make([]string, 100)
	for i := range links {
		links[i] = fmt.Sprint(host.URL, "/", i)
	}
	manifest := w.linking("ng-dinner", links...)
	w.evaluate("descriptors", "--samples", manifest).fails(t, "8 links in a row got no answer", host.URL, "Check the network")
	if asked := len(host.Requests()); asked > 20 {
		t.Errorf("the host was asked %d times", asked)
	}
	w.evaluate("descriptors", "--samples", manifest, "--cache-dir", manifest).fails(t, "cannot be kept", "--cache-dir")
	wrong := w.linking("ng-dinner", strings.Replace(host.URL, "https", "http", 1), strings.Replace(host.URL, "//", "//me:word@", 1),
		host.URL+"/"+strings.Repeat("a", 2000))
	w.evaluate("descriptors", "--samples", wrong).
		fails(t, "line 1: media: must be a path or an https URL", "line 2: media: must be", "line 3: media: is over 2000")
	w.wantRequests(0)
}

func TestAnEntryFromAnArchiveIsJudgedAgain(t *testing.T) {
	w := newWorkshop(t, seesBreadAndARug)
	w.paint("hosted/a.png", 2)
	w.paint("own.png", 1)
	host := pictureHost(t, http.FileServer(http.Dir(w.path("hosted"))).ServeHTTP)
	const old = `"judge": "An older judge", "descriptors": {"objects": ["wine"]}`
	results := w.put("results.jsonl", fmt.Sprintf(
		`{"prompt": "fr-dinner", "media": "%s/a.png", "human": 4, "external": {"clip": 0.25}, %[2]s}
{"prompt": "ir-dinner", "sample": "b", "media": "own.png", %[2]s}
{"prompt": "ir-greeting", "refused": true, "human": 1}
{"prompt": "ng-dinner", %[2]s}`, host.URL, old))
	folder := archivedEntry(t, example("descriptors", "benchmark.json"), results)

	again := w.evaluate("descriptors", "--samples", filepath.Join(folder, "results.jsonl")).ok(t)
	mustSay(t, again.notes, "holds results already", "passing over 1 record with no `media` to judge (line 4)", "Wrote 3 samples")
	mustNotSay(t, again.notes, "not a field")
	written := contentOf(t, w.path("out.jsonl"))
	mustSay(t, written, host.URL+"/a.png", `"human":4`, `"external":{"clip":0.25}`, `"sample":"b"`, `"refused":true`, `"human":1`)
	mustSay(t, again.notes, `refused by the model: 1 of 3. The first is for the prompt "ir-greeting"`)
	mustSay(t, written, "bread", openaitest.Judge)
	mustNotSay(t, written, "wine", "older")

	w.evaluate("descriptors", "--samples", example("descriptors", "results.jsonl")).fails(t, "no record has `media`")
	w.evaluate("facets", "--samples", example("facets", "results.jsonl")).fails(t, "no record has `text`")
}

// archivedEntry puts results on a board, and gives the entry's folder in the unpacked archive.
func archivedEntry(t *testing.T, benchmarkFile, results string) string {
	t.Helper()
	database, id := storetest.SQLite(t), benchmarkIn(t, benchmarkFile).ID
	execute(t, on(database, "benchmark", "add", benchmarkFile)...).ok(t)
	execute(t, on(database, "entry", "add", "--benchmark", id, "--model", "Made up", results)...).ok(t)
	packed := webtest.Start(t, database).Get(t, "/api/v1/benchmarks/"+id+"/archive.zip").Body
	zipped, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	if err := os.CopyFS(root, zipped); err != nil {
		t.Fatal(err)
	}
	folders, err := filepath.Glob(filepath.Join(root, "*", "entries", "*"))
	if len(folders) != 1 {
		t.Fatalf("the archive's entries are %v (%v)", folders, err)
	}
	return folders[0]
}
