package web_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/route"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// submitFolder adds the benchmark of a folder in media's testdata, and sends its results with one file for review.
func submitFolder(t *testing.T, site *webtest.FullSite, folder, mediaFile string) webtest.Submission {
	t.Helper()
	read := func(name string) []byte {
		content, err := os.ReadFile("../internal/intake/media/testdata/" + folder + "/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	b, _, err := intake.ReadBenchmark(intake.Bytes(folder, read("benchmark.json")), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	site.Add(t, benchmark.Bundle{Benchmark: b})
	var upload bytes.Buffer // which takes every write
	packed := zip.NewWriter(&upload)
	for _, name := range []string{"results.jsonl", mediaFile} {
		file, _ := packed.Create(name)
		_, _ = file.Write(read(name))
	}
	_ = packed.Close()
	return site.InReview(t, b.ID, alder, upload.Bytes())
}

func TestAJPEGNamedAsAPNGIsServedAndArchivedAsAJPEG(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	entry := site.Approve(t, submitFolder(t, site, "jpeg-named-png", "jpeg-as.png")).Entry
	served := site.Get(t, route.EntryPath(entry)+route.SampleMedia+"?prompt=fr-wedding&sample=0").Expect(http.StatusOK)
	if served.Type() != "image/jpeg" {
		t.Errorf("it is served as %s", served.Type())
	}
	body := site.Get(t, "/api/v1/benchmarks/example-ratings/archive.zip").Expect(http.StatusOK).Body
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		t.Fatal(err)
	}
	if found, err := fs.Glob(archive, "*/entries/*/media/*.jpeg"); len(found) != 1 {
		t.Errorf("the archive has %q: %v", found, err)
	}
}

func TestSubmitterAndReviewerAreWarnedOfAVideoThatWillNotPlay(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	sub := submitFolder(t, site, "mp4v-video", "mp4v.mp4")
	says := list{"encoded as mp4v", "libx264"}
	site.Get(t, sub.Page()).Expect(http.StatusOK, says...)
	site.Do(t, http.MethodGet, sub.API(), webtest.Bearer(sub.Token)).Expect(http.StatusOK, says...)
	site.Do(t, http.MethodGet, route.SubmissionPath(sub.ID), site.SignIn(t, "keeper", nil).Header).Expect(http.StatusOK, says...)
}
