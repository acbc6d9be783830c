//go:build linux && soak

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/heavy"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/store/storetest"
)

const (
	// maxMegabytes is the memory that the server is given. It is held against the peak resident size, which needs no privileges.
	maxMegabytes = 1000
	embedded     = "synthetic-embedded"
)

// newHeavySite has the benchmarks that heavy uploads are for, and one that needs an embeddings endpoint.
func newHeavySite(t *testing.T) (s *site, dataDir string) {
	config := storetest.SQLite(t)
	s = newSite(t, config).furnish()
	byEmbeddings := synthetic.Benchmark()
	byEmbeddings.ID, byEmbeddings.Protocol = embedded, benchmark.Protocol{Matcher: "embedding", EmbeddingModel: "made-up"}
	for _, b := range []*benchmark.Benchmark{synthetic.Benchmark(), heavy.RatingsBenchmark(), byEmbeddings} {
		content, err := json.Marshal(b)
		must(t, err)
		run(t, string(content), s.args("benchmark", "add", "-")...)
	}
	return s, config.DataDir
}

func saved(t *testing.T, u heavy.Upload) (path string) {
	path = filepath.Join(t.TempDir(), "upload")
	must(t, u.Save(path))
	return path
}

func (s *server) getPatiently(path string) answer {
	return answerOf(patient.Get(s.origin + path)) //nolint:bodyclose // answerOf closes it
}

func (s *server) awaitScore(t *testing.T, u *upload, deadline time.Time) {
	t.Helper()
	waitUntil(t, deadline, "it was scored", func() bool { return s.submission(t, u).Status != benchmark.Scoring })
	if got := s.submission(t, u); got.Status != benchmark.Scored || len(got.Scores) == 0 {
		t.Fatalf("it is %s, with %d scores: %s", got.Status, len(got.Scores), got.Reason)
	}
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func (s *server) checkMemory(t *testing.T, after string) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	must(t, err)
	kibibytes, err := strconv.Atoi(string(peakLine.FindSubmatch(status)[1]))
	must(t, err)
	megabytes := kibibytes * 1024 / 1_000_000
	t.Logf("the peak was %d MB %s", megabytes, after)
	if megabytes > maxMegabytes {
		t.Errorf("that is over %d MB", maxMegabytes)
	}
}

func bytesIn(t *testing.T, folder string) (size int64) {
	must(t, filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// SQLite's journal is used again and again, and is as large as the largest transaction.
		if info, err := entry.Info(); err == nil && !entry.IsDir() && !strings.HasSuffix(entry.Name(), "-wal") {
			size += info.Size()
		}
		return nil
	}))
	return size
}

func TestEachOfTheWorstUploadsIsScoredOrRefused(t *testing.T) {
	for _, worst := range heavy.Worst() {
		t.Run(worst.Name, func(t *testing.T) {
			s, dataDir := newHeavySite(t)
			path, at := saved(t, worst), s.serve()
			before := bytesIn(t, dataDir)
			posted := at.postFile(worst.Benchmark, path)
			if worst.Refusal != "" {
				if !bytes.Contains(posted.expect(t, http.StatusUnprocessableEntity).body, []byte(worst.Refusal)) {
					t.Errorf("the refusal does not say %q: %s", worst.Refusal, posted)
				}
				at.checkMemory(t, "once it was refused")
				return
			}
			u := (&upload{}).accepted(t, posted)
			at.checkMemory(t, "once it was accepted")
			at.awaitScore(t, u, time.Now().Add(longPatience))
			at.checkMemory(t, "once it was scored")

			var counted int64
			must(t, s.db.QueryRow("SELECT stored_bytes FROM submissions").Scan(&counted))
			s.settle(time.Now())
			grown := bytesIn(t, dataDir) - before
			t.Logf("it counts as %d MB, and the data folder grew by %d MB", counted/1e6, grown/1e6)
			if grown > counted+counted/2 {
				t.Error("the quota counts too little of what is stored")
			}
			for _, page := range []string{"", "/failures"} {
				address := "/submissions/" + u.receipt.ID + page + "?token=" + u.receipt.Token
				at.getPatiently(address).expect(t, http.StatusOK)
				at.checkMemory(t, "once its private page"+page+" was read")
			}
		})
	}
}

func TestTheTwoFullestEntriesOneAfterTheOtherFitInMemory(t *testing.T) {
	s, _ := newHeavySite(t)
	first, second, at := saved(t, heavy.Heaviest()[0]), saved(t, heavy.Heaviest()[1]), s.serve()
	var uploads []*upload
	for _, path := range []string{first, second} {
		uploads = append(uploads, (&upload{}).accepted(t, at.postFile(heavy.Descriptors, path)))
	}
	for _, u := range uploads {
		at.awaitScore(t, u, time.Now().Add(longPatience))
	}
	at.checkMemory(t, "once all were scored")
}

func TestASmallSubmissionWaitsForNeitherAHungEndpointNorALargeZip(t *testing.T) {
	asked, over := make(chan bool, 1000), make(chan struct{})
	endpoint := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		asked <- true
		<-over
	}))
	t.Cleanup(endpoint.Close)
	t.Cleanup(func() { close(over) })

	s, dataDir := newHeavySite(t)
	zip := saved(t, heavy.Photographs(5_000, [][]byte{heavy.Photograph(1, 768), heavy.Photograph(2, 768)}))
	few := filepath.Join(t.TempDir(), "few.jsonl")
	must(t, os.WriteFile(few, fmt.Appendf(nil, `{"prompt": %q, "descriptors": {"objects": ["cup"]}}`, synthetic.Benchmark().Prompts[0].ID), 0o600))
	at := s.start("--embeddings-url", endpoint.URL).ready(t)
	for range 3 { // more than the network queue has workers
		at.postFile(embedded, few).expect(t, http.StatusAccepted)
	}
	waitFor(t, "the endpoint was asked", func() bool { return len(asked) > 0 })

	sendSmall := func(while string) {
		t.Helper()
		began := time.Now()
		at.awaitScore(t, at.submit(t, s.newUpload()), began.Add(10*time.Second))
		took := time.Since(began).Round(100 * time.Millisecond)
		if t.Logf("a small submission took %s while the zip was %s", took, while); took > 10*time.Second {
			t.Error("that is over 10 s")
		}
	}
	posted := inBackground(func() answer { return at.postFile(heavy.Descriptors, zip) })
	// It holds the upload, and a second file once it makes thumbnails.
	waitFor(t, "the zip's pictures were being decoded", func() bool { return at.openIn(filepath.Join(dataDir, "uploads")) > 1 })
	sendSmall("checked")
	if len(posted) > 0 {
		t.Fatal("the zip was checked first, so that shows nothing")
	}
	large := (&upload{}).accepted(t, <-posted)
	s.awaitScoring(large)
	sendSmall("stored")
	at.awaitScore(t, large, time.Now().Add(longPatience))
	at.checkMemory(t, "once all were scored")
}

// openIn counts the files that the server has open in a folder, with a name or without.
func (s *server) openIn(folder string) (count int) {
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", s.cmd.Process.Pid)) // the pattern is well formed
	for _, link := range links {
		if target, err := os.Readlink(link); err == nil && filepath.Dir(target) == folder {
			count++
		}
	}
	return count
}
