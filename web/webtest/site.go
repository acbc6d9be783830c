// Package webtest starts real sites on loopback, and reads them as a client, a crawler and a browser do.
package webtest

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/demo"
	"cultureboard/internal/datatest"
	"cultureboard/internal/intake"
	"cultureboard/internal/jobs"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/blob"
	"cultureboard/internal/store/storetest"
	"cultureboard/web"
)

// Site is a running site.
type Site struct {
	*httptest.Server
	Web *web.Server
	// Store is the site's own handle on the database.
	Store *store.Store
	// Publisher has another handle, as a command that runs beside the server does.
	Publisher *publish.Publisher
	Log       *Log
	tasks     *jobs.Runner
}

// Start serves a database with the published figures until the test ends.
func Start(tb testing.TB, config store.Config) *Site {
	tb.Helper()
	publisher := publisherOn(storetest.Open(tb, config), config)
	if err := publisher.Seed(tb.Context()); err != nil {
		tb.Fatal(err)
	}
	site := serve(tb, storetest.Open(tb, config), publisher.Blobs, slog.LevelWarn)
	site.Publisher = publisher
	return site
}

// Serve serves a store as it is, without its files.
func Serve(tb testing.TB, opened *store.Store) *Site {
	return serve(tb, opened, blob.NewFolder(tb.TempDir()), slog.LevelWarn)
}

// serve shows the site's log, but for its routine lines, if the test fails.
func serve(tb testing.TB, opened *store.Store, blobs blob.Store, level slog.Level, adjustments ...func(*Options)) *Site {
	site := &Site{Store: opened, Log: &Log{}}
	log := slog.New(slog.NewTextHandler(site.Log, &slog.HandlerOptions{Level: level}))
	site.Web, site.tasks = wire(opened, blobs, log, tb.TempDir(), adjustments...)
	site.Server = httptest.NewServer(site.Web)
	tb.Cleanup(func() {
		site.Close()
		for line := range strings.Lines(site.Log.String()) {
			if tb.Failed() && !strings.Contains(line, "level=INFO") {
				tb.Log(line)
			}
		}
	})
	return site
}

// StartDemo is Start with the demo added.
func StartDemo(tb testing.TB, config store.Config) *Site {
	tb.Helper()
	if config.DatabaseURL == "" {
		copyDemoInto(tb, config.DataDir)
		return Start(tb, config)
	}
	site := Start(tb, config)
	if err := addDemo(tb.Context(), site.Publisher); err != nil {
		tb.Fatal(err)
	}
	return site
}

// Demo is StartDemo on a SQLite database of its own.
func Demo(tb testing.TB) *Site {
	tb.Helper()
	return StartDemo(tb, storetest.SQLite(tb))
}

// Add publishes bundles as an import does.
func (s *Site) Add(tb testing.TB, bundles ...benchmark.Bundle) {
	tb.Helper()
	if _, err := s.Publisher.AddBundles(tb.Context(), bundles, false); err != nil {
		tb.Fatal(err)
	}
}

// Dishes reads World Wide Dishes, or skips the test where the open data is not at hand.
func Dishes(tb testing.TB) []benchmark.Bundle {
	tb.Helper()
	return OpenData(tb, "world-wide-dishes")
}

// OpenData reads the data set of an import, or skips the test where it is not at hand.
func OpenData(tb testing.TB, name string) []benchmark.Bundle {
	tb.Helper()
	source, err := dataset.Find(name)
	if err != nil {
		tb.Fatal(err)
	}
	read, err := source.Read(datatest.Files(tb, source.Name))
	if err != nil {
		tb.Fatal(err)
	}
	return read.Bundles
}

func publisherOn(opened *store.Store, config store.Config) *publish.Publisher {
	return &publish.Publisher{Store: opened, Blobs: blob.NewFolder(filepath.Join(config.DataDir, "files")), Limits: intake.DefaultLimits()}
}

func addDemo(ctx context.Context, publisher *publish.Publisher) error {
	bundles, err := demo.Bundles()
	if err == nil {
		_, err = publisher.AddBundles(ctx, bundles, true)
	}
	return err
}

// demoFolder is a data folder with the demo. It is scored once, since a copy is far quicker.
var demoFolder = sync.OnceValues(func() (files fstest.MapFS, err error) {
	ctx, config := context.Background(), store.Config{}
	if config.DataDir, err = os.MkdirTemp("", "cultureboard-demo-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(config.DataDir)) }()
	opened, err := store.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	publisher := publisherOn(opened, config)
	if err := errors.Join(publisher.Seed(ctx), addDemo(ctx, publisher), opened.Close()); err != nil {
		return nil, err
	}
	files, folder := fstest.MapFS{}, os.DirFS(config.DataDir)
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{}
			files[name].Data, err = fs.ReadFile(folder, name)
		}
		return err
	})
})

func copyDemoInto(tb testing.TB, folder string) {
	tb.Helper()
	files, err := demoFolder()
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		tb.Fatal(err)
	}
}

// Log is what a site has logged.
type Log struct {
	mu    sync.Mutex
	lines bytes.Buffer
}

func (l *Log) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.Write(line)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.String()
}
