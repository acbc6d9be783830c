package dataset

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
)

const madeUpContent = "id,name\n1,Moon pie\n"

var quickLimits = limits{connect: time.Minute, stall: time.Minute, retries: 2, firstWait: time.Millisecond, size: 1000}

// served is a made-up data set of one file, whose upstream is a local server. The handler is told which request this is.
func served(t *testing.T, handle func(w http.ResponseWriter, r *http.Request, nth int32)) (Dataset, *atomic.Int32) {
	t.Helper()
	requests := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, requests.Add(1)) }))
	t.Cleanup(server.Close)
	return Dataset{upstream.Source{
		BaseURL: server.URL + "/pinned",
		Files:   []upstream.File{{Path: "data/made up.csv", SHA256: upstream.Checksum([]byte(madeUpContent))}},
	}}, requests
}

func send(w http.ResponseWriter, content string) { _, _ = io.WriteString(w, content) }

func sendHalf(w http.ResponseWriter) {
	w.Header().Set("Content-Length", "100")
	send(w, madeUpContent[:5])
	_ = http.NewResponseController(w).Flush()
}

func expectFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		got[path] = string(content)
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q (%v)", got, want, err)
	}
}

func TestDownloadFetchesOnlyWhatIsMissingOrDamaged(t *testing.T) {
	d, requests := served(t, func(w http.ResponseWriter, r *http.Request, _ int32) {
		if r.URL.Path == "/pinned/data/made up.csv" {
			send(w, madeUpContent)
		}
	})
	dir := t.TempDir()
	download := func(wantRequests int32, wantProgress string) {
		t.Helper()
		var said strings.Builder
		if err := d.Download(t.Context(), dir, DownloadOptions{Progress: &said}); err != nil {
			t.Fatal(err)
		}
		if requests.Load() != wantRequests || said.String() != wantProgress {
			t.Errorf("%d requests and %q, want %d and %q", requests.Load(), said.String(), wantRequests, wantProgress)
		}
		expectFiles(t, dir, map[string]string{"data/made up.csv": madeUpContent})
	}
	download(1, "[1/1] data/made up.csv ... 19 bytes\n")
	download(1, "[1/1] data/made up.csv is already here\n")
	if err := os.WriteFile(filepath.Join(dir, "data", "made up.csv"), []byte("id,na"), 0o600); err != nil {
		t.Fatal(err)
	}
	download(2, "[1/1] data/made up.csv ... 19 bytes\n")
}

func TestDownloadUsesOnlyTheMirror(t *testing.T) {
	d, upstreamRequests := served(t, func(http.ResponseWriter, *http.Request, int32) {})
	mirror, _ := served(t, func(w http.ResponseWriter, r *http.Request, _ int32) {
		if r.URL.Path == "/pinned/data/made up.csv" {
			send(w, madeUpContent)
		}
	})
	dir := t.TempDir()
	if err := d.Download(t.Context(), dir, DownloadOptions{BaseURL: mirror.BaseURL + "/"}); err != nil {
		t.Fatal(err)
	}
	expectFiles(t, dir, map[string]string{"data/made up.csv": madeUpContent})
	if err := d.Download(t.Context(), t.TempDir(), DownloadOptions{BaseURL: "some/folder"}); benchmark.CodeOf(err) != benchmark.Invalid {
		t.Errorf("a mirror that is no address gave %v", err)
	}
	if upstreamRequests.Load() > 0 {
		t.Error("upstream was asked too")
	}
}

func TestDownloadOutlastsPassingFaults(t *testing.T) {
	d, _ := served(t, func(w http.ResponseWriter, _ *http.Request, nth int32) {
		switch nth {
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			sendHalf(w)
		default:
			send(w, madeUpContent)
		}
	})
	dir := t.TempDir()
	if err := d.download(t.Context(), dir, DownloadOptions{}, quickLimits); err != nil {
		t.Fatal(err)
	}
	expectFiles(t, dir, map[string]string{"data/made up.csv": madeUpContent})
}

func TestAFailedDownloadSaysWhyAndLeavesNothing(t *testing.T) {
	for _, test := range []struct {
		name, cause string
		code        benchmark.Code
		requests    int32
		handle      http.HandlerFunc
	}{
		{"absent", "404 Not Found", benchmark.Unavailable, 1, http.NotFound},
		{"broken server", "502 Bad Gateway", benchmark.Unavailable, 3, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(502) }},
		{"cut off", "closed before the end", benchmark.Unavailable, 3, func(w http.ResponseWriter, _ *http.Request) { sendHalf(w) }},
		{"other content", "is not the pinned file", benchmark.Invalid, 1, func(w http.ResponseWriter, _ *http.Request) { send(w, "<html>") }},
		{"too large", "limit of 1,000 bytes", benchmark.Invalid, 1, func(w http.ResponseWriter, _ *http.Request) { send(w, strings.Repeat("x", 5000)) }},
	} {
		t.Run(test.name, func(t *testing.T) {
			d, requests := served(t, func(w http.ResponseWriter, r *http.Request, _ int32) { test.handle(w, r) })
			dir := t.TempDir()
			err := d.download(t.Context(), dir, DownloadOptions{}, quickLimits)
			if benchmark.CodeOf(err) != test.code || !strings.Contains(err.Error(), test.cause) || !strings.Contains(err.Error(), d.BaseURL) {
				t.Errorf("got %v, want %s with the address", err, test.cause)
			}
			if requests.Load() != test.requests {
				t.Errorf("%d requests, want %d", requests.Load(), test.requests)
			}
			expectFiles(t, dir, nil)
		})
	}
}

func TestAFileWithNoChecksumIsStillBounded(t *testing.T) {
	for cause, handle := range map[string]http.HandlerFunc{
		"limit of 1,000 bytes":  func(w http.ResponseWriter, _ *http.Request) { send(w, strings.Repeat("x", 5000)) },
		"closed before the end": func(w http.ResponseWriter, _ *http.Request) { sendHalf(w) },
	} {
		d, _ := served(t, func(w http.ResponseWriter, r *http.Request, _ int32) { handle(w, r) })
		d.Files[0].SHA256 = ""
		dir := t.TempDir()
		if err := d.download(t.Context(), dir, DownloadOptions{}, quickLimits); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
		expectFiles(t, dir, nil)
	}
}

func TestDownloadGivesUpOnAStalledServer(t *testing.T) {
	for name, begin := range map[string]func(http.ResponseWriter){"before the headers": func(http.ResponseWriter) {}, "in the body": sendHalf} {
		t.Run(name, func(t *testing.T) {
			d, _ := served(t, func(w http.ResponseWriter, r *http.Request, _ int32) {
				begin(w)
				<-r.Context().Done()
			})
			impatient, dir := quickLimits, t.TempDir()
			impatient.stall = 30 * time.Millisecond
			err := d.download(t.Context(), dir, DownloadOptions{}, impatient)
			if benchmark.CodeOf(err) != benchmark.Unavailable || !strings.Contains(err.Error(), "stopped answering") {
				t.Errorf("got %v", err)
			}
			expectFiles(t, dir, nil)
		})
	}
}

func TestDownloadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	d, _ := served(t, func(w http.ResponseWriter, r *http.Request, _ int32) {
		sendHalf(w)
		cancel()
		<-r.Context().Done()
	})
	dir := t.TempDir()
	if err := d.Download(ctx, dir, DownloadOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expectFiles(t, dir, nil)
}

func TestAFileThatCannotBeSavedLeavesNoPart(t *testing.T) {
	d, _ := served(t, func(w http.ResponseWriter, _ *http.Request, _ int32) { send(w, madeUpContent) })
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "data", "made up.csv"), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := d.Download(t.Context(), dir, DownloadOptions{}); err == nil || !strings.Contains(err.Error(), "save data/made up.csv") {
		t.Errorf("got %v", err)
	}
	expectFiles(t, dir, nil)
}
