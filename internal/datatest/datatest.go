// Package datatest gives tests the open data, and damaged copies of made-up files.
package datatest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// Path is the absolute path of a file or folder in the open data. It skips the test where that is not at hand.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	const variable = "CULTUREBOARD_TEST_DATA"
	root := os.Getenv(variable)
	if root == "" {
		tb.Skipf("needs the open data: set %s to its folder", variable)
	}
	path, err := filepath.Abs(filepath.Join(root, name))
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// Files is a data set's folder, or skips the test as Path does.
func Files(tb testing.TB, name string) fs.FS {
	tb.Helper()
	return os.DirFS(Path(tb, name))
}

// Edited is a copy of some files in which one has the first occurrence of a text replaced.
func Edited(files fstest.MapFS, path, old, replacement string) fstest.MapFS {
	edited := maps.Clone(files)
	edited[path] = &fstest.MapFile{Data: []byte(strings.Replace(string(files[path].Data), old, replacement, 1))}
	return edited
}

// NeedsEveryFile checks that an importer, given all files but one, says that this one is missing.
func NeedsEveryFile[Built any](tb testing.TB, files fstest.MapFS, build func(fs.FS) (Built, error)) {
	tb.Helper()
	for path := range files {
		others := maps.Clone(files)
		delete(others, path)
		if _, err := build(others); err == nil || !strings.HasPrefix(err.Error(), path+": the file is missing") {
			tb.Errorf("without %s: %v", path, err)
		}
	}
}
