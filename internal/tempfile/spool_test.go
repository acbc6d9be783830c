package tempfile_test

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"cultureboard/internal/tempfile"
)

func TestASpooledStreamIsReadUntilClose(t *testing.T) {
	const hashOfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // FIPS 180-2, appendix B.1
	folder := filepath.Join(t.TempDir(), "new")
	file, err := tempfile.Spool(folder, strings.NewReader("abc"))
	check(t, err)
	check(t, iotest.TestReader(io.NewSectionReader(file, 0, file.Size()), []byte("abc")))
	if file.Digest != hashOfABC {
		t.Errorf("the digest is %s", file.Digest)
	}
	file.Close()
	wantFiles(t, folder)
}

func TestABrokenStreamLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	if _, err := tempfile.Spool(folder, iotest.TimeoutReader(strings.NewReader("abc"))); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("got %v", err)
	}
	wantFiles(t, folder)
}
