package tempfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write creates or replaces a file only once all of it is on the disk.
func Write(path string, perm fs.FileMode, write func(io.Writer) error) error {
	draft, err := NewDraft(filepath.Dir(path), "."+filepath.Base(path)+".", perm)
	if err != nil {
		return err
	}
	defer draft.Discard()
	buffered := bufio.NewWriterSize(draft, 1<<20)
	if err := errors.Join(write(buffered), buffered.Flush()); err != nil {
		return err
	}
	return draft.Commit(path)
}

// Draft is a file under a temporary name. It serves in place of Write where the final name depends on the content.
type Draft struct{ *os.File }

// NewDraft creates an empty file whose name starts with prefix. The umask applies to perm.
func NewDraft(folder, prefix string, perm fs.FileMode) (Draft, error) {
	file, err := os.OpenFile(filepath.Join(folder, prefix+rand.Text()[:10]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	return Draft{file}, err
}

// Commit flushes the file to the disk and gives it its final name, which must be on the same file system.
func (d Draft) Commit(path string) error {
	if err := errors.Join(d.Sync(), d.Close()); err != nil {
		return err
	}
	return os.Rename(d.Name(), path)
}

// Discard removes the file. It does nothing after a Commit that succeeded, so it can be deferred.
func (d Draft) Discard() { discard(d.File) }

// discard ignores failures, since nothing depends on the file any more.
func discard(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
}
