package preview

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/tempfile"
)

// folder keeps a file for each address. Past its bound, it deletes those that were read longest ago.
type folder struct {
	dir   string
	bound int64

	mu sync.Mutex
	// size is 0 until the folder has been measured.
	size int64
}

func (f *folder) path(address string) string { return f.pathOfKey(benchmark.PreviewKey(address)) }

func (f *folder) pathOfKey(key string) string { return filepath.Join(f.dir, key+".jpg") }

// spoolDir holds pictures while they are fetched.
func (f *folder) spoolDir() string { return filepath.Join(f.dir, "incoming") }

func (f *folder) read(address string) (thumbnail []byte, found bool) {
	path := f.path(address)
	thumbnail, err := os.ReadFile(path)
	if err != nil {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is deleted sooner
	return thumbnail, true
}

func (f *folder) write(address string, thumbnail []byte) error {
	if err := os.MkdirAll(f.dir, 0o750); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if needed := int64(len(thumbnail)); f.size == 0 || f.size+needed > f.bound {
		if err := f.makeRoom(needed); err != nil {
			return err
		}
	}
	f.size += int64(len(thumbnail))
	return tempfile.Write(f.path(address), 0o640, func(w io.Writer) error {
		_, err := w.Write(thumbnail)
		return err
	})
}

// makeRoom measures the folder, and frees a tenth of the bound besides what is needed, so that it is seldom called.
func (f *folder) makeRoom(needed int64) error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	var files []fs.FileInfo
	f.size = 0
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, info)
			f.size += info.Size()
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, oldest := range files {
		if f.size+needed <= f.bound-f.bound/10 {
			break
		}
		if os.Remove(filepath.Join(f.dir, oldest.Name())) == nil {
			f.size -= oldest.Size()
		}
	}
	return nil
}
