package tempfile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"cultureboard/internal/tempfile"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	check(t, os.WriteFile(path, []byte("old"), 0o644))
	wantContent := func(want string) {
		t.Helper()
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("the file holds %q, want %q (%v)", got, want, err)
		}
	}
	for _, test := range []struct {
		failure error
		want    string
	}{{io.ErrUnexpectedEOF, "old"}, {nil, "new"}} {
		err := tempfile.Write(path, 0o600, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			wantContent("old")
			return errors.Join(err, test.failure)
		})
		if !errors.Is(err, test.failure) {
			t.Errorf("got %v, want %v", err, test.failure)
		}
		wantContent(test.want)
		wantFiles(t, folder, "out")
	}
}

func TestAPrivateFileIsPrivateFromTheStart(t *testing.T) {
	folder := t.TempDir()
	wantPrivate := func(io.Writer) error {
		entries, err := os.ReadDir(folder)
		check(t, err)
		info, err := entries[0].Info()
		check(t, err)
		// Windows has no such permissions.
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", info.Name(), info.Mode())
		}
		return nil
	}
	check(t, tempfile.Write(filepath.Join(folder, "out"), 0o600, wantPrivate))
	check(t, wantPrivate(nil))
}

func TestAFileThatCannotBeWrittenLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	nothing := func(io.Writer) error { return nil }
	if err := tempfile.Write(filepath.Join(folder, "absent", "out"), 0o600, nothing); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("in an absent folder: %v", err)
	}
	check(t, os.Mkdir(filepath.Join(folder, "taken"), 0o750))
	if tempfile.Write(filepath.Join(folder, "taken"), 0o600, nothing) == nil {
		t.Error("a folder was replaced")
	}
	wantFiles(t, folder, "taken")
}
