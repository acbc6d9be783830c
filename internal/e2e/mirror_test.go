//go:build unix

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cultureboard/internal/dataset"
	"cultureboard/internal/datatest"
)

// openData gives a folder with those data sets of the test data that are not too large.
func openData(t *testing.T) (folder string, sets []dataset.Dataset) {
	data := datatest.Path(t, "")
	folder = t.TempDir()
	for _, set := range dataset.All() {
		if _, err := os.Stat(filepath.Join(data, set.Name)); err == nil && set.Megabytes <= offeredMegabytes {
			must(t, os.Symlink(filepath.Join(data, set.Name), filepath.Join(folder, set.Name)))
			sets = append(sets, set)
		}
	}
	return folder, sets
}

// mirror serves some data sets, and counts the files that it has sent.
type mirror struct {
	*httptest.Server
	sets []dataset.Dataset

	mutex sync.Mutex
	sent  map[string]int
	// stallAt is a file of which the next request gets only the start.
	stallAt string
}

func newMirror(t *testing.T) *mirror {
	folder, sets := openData(t)
	m := &mirror{sets: sets, sent: map[string]int{}}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := strings.TrimPrefix(r.URL.Path, "/")
		if !m.stallsAt(path) {
			http.ServeFile(w, r, filepath.Join(folder, path))
			return
		}
		w.Header().Set("Content-Length", "1000")
		_, _ = w.Write([]byte("the start"))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	t.Cleanup(m.Close)
	return m
}

func (m *mirror) flags() []string { return []string{"--open-data", "--open-data-mirror", m.URL} }

// paths lists the files in the order in which a site asks for them.
func (m *mirror) paths() (paths []string) {
	for _, set := range m.sets {
		for _, file := range set.Files {
			paths = append(paths, set.Name+"/"+file.Path)
		}
	}
	return paths
}

// stall returns a function that waits until a request for the file hangs.
func (m *mirror) stall(t *testing.T, path string) (wait func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.stallAt = path
	return func() {
		waitFor(t, path+" was asked for", func() bool {
			m.mutex.Lock()
			defer m.mutex.Unlock()
			return m.stallAt == ""
		})
	}
}

func (m *mirror) stallsAt(path string) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if path == m.stallAt {
		m.stallAt = ""
		return true
	}
	m.sent[path]++
	return false
}

func (m *mirror) expectEachFileSentOnce(t *testing.T) {
	t.Helper()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, path := range m.paths() {
		if m.sent[path] == 0 || m.sent[path] > 1 && !isPartial(t, strings.Split(path, "/")[0]) {
			t.Errorf("%s was sent %d times", path, m.sent[path])
		}
	}
}

// isPartial reports whether the copy of a set is not the whole, which a site then asks for again at each start.
func isPartial(t *testing.T, name string) bool {
	set, err := dataset.Find(name)
	must(t, err)
	read, err := set.Read(datatest.Files(t, name))
	must(t, err)
	b := read.Bundles[0].Benchmark
	return b.Version != set.Versions[b.ID]
}
