package opendata

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/jobs"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/storetest"
)

const (
	wholeCopy   = "id,country\na,NG\nb,FR\n"
	partialCopy = "id,country\na,NG\n"
	promptsFile = "prompts.csv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// madeUpSet makes a benchmark of its own name from a table of prompts. It has no upstream, so it needs a mirror or a folder.
func madeUpSet(name, label string) dataset.Dataset {
	build := func(folder *upstream.Folder) ([]benchmark.Bundle, error) {
		rows, err := folder.Table(promptsFile, "id", "country")
		if err != nil {
			return nil, err
		}
		b := &benchmark.Benchmark{
			Format: benchmark.Format, ID: name, Version: label, Title: "Made up", Modality: "image", Method: "ratings",
			Dimensions: []benchmark.Dimension{{ID: "fit"}},
		}
		b.Prompts = []benchmark.Prompt{{ID: "a", Country: "NG", Text: "A moon feast"}, {ID: "b", Country: "FR", Text: "A star dance"}}
		if len(rows) < len(b.Prompts) {
			b.Prompts, b.Version = b.Prompts[:len(rows)], label+"-partial"
		}
		return []benchmark.Bundle{{Benchmark: b}}, nil
	}
	return dataset.Dataset{Source: upstream.Source{
		Name: name, Title: strings.ToUpper(name), Files: []upstream.File{{Path: promptsFile}},
		Versions: map[string]string{name: label}, Build: build,
	}}
}

// site is a database and a mirror, on which servers are started one after another.
type site struct {
	t      *testing.T
	config store.Config
	store  *store.Store
	mirror *httptest.Server
	// folder is what the mirror serves.
	folder string

	mutex    sync.Mutex
	requests []string
}

func newSite(t *testing.T, config store.Config) *site {
	s := &site{t: t, config: config, store: storetest.Open(t, config), folder: t.TempDir()}
	s.mirror = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.requests = append(s.requests, strings.Split(r.URL.Path, "/")[1])
		http.FileServer(http.Dir(s.folder)).ServeHTTP(w, r)
	}))
	t.Cleanup(s.mirror.Close)
	return s
}

func (s *site) offer(name, content string) {
	check(s.t, os.MkdirAll(filepath.Join(s.folder, name), 0o750))
	check(s.t, os.WriteFile(filepath.Join(s.folder, name, promptsFile), []byte(content), 0o600))
}

// start plans, and does no more.
func (s *site) start(sets ...dataset.Dataset) *Importer {
	im := New(Config{
		Sets: sets, Origin: Origin{Mirror: strings.Replace(s.mirror.URL, "//", "//keeper:secret@", 1)},
		DownloadDir: filepath.Join(s.config.DataDir, "downloads"), Log: slog.New(slog.DiscardHandler),
		Publisher: publish.Publisher{Store: s.store, Blobs: blob.NewFolder(filepath.Join(s.config.DataDir, "files"))},
	})
	check(s.t, im.Plan(s.t.Context()))
	return im
}

// work runs a server's tasks until nothing more is coming.
func (s *site) work(im *Importer) Progress {
	s.t.Helper()
	ctx, stop := context.WithTimeout(s.t.Context(), time.Minute)
	runner := &jobs.Runner{Store: s.store, Log: im.Log, Handlers: map[string]jobs.Handler{store.ImportTask: im.Handler()}}
	stopped := make(chan error)
	go func() { stopped <- runner.Run(ctx) }()
	defer func() {
		stop()
		check(s.t, <-stopped)
	}()
	for ; ; time.Sleep(20 * time.Millisecond) {
		progress, err := im.Progress(ctx)
		check(s.t, err)
		if len(progress.Coming) == 0 {
			return progress
		}
	}
}

// expectRequests names the sets that the mirror was asked for since the last call.
func (s *site) expectRequests(want ...string) {
	s.t.Helper()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !slices.Equal(s.requests, want) {
		s.t.Errorf("the mirror was asked for %q, want %q", s.requests, want)
	}
	s.requests = nil
}

func (s *site) expectVersion(id, want string) {
	s.t.Helper()
	history, err := s.store.History(s.t.Context(), id)
	if got := history.Head().Version; got != want || err != nil {
		s.t.Errorf("%s is at version %q, want %q (%v)", id, got, want, err)
	}
}
