package tempfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Check finds out before the run whether the file could be written, and that it is none of the run's inputs.
func Check(path string, inputs ...string) error {
	if path == "-" {
		return errors.New("--out must name a file")
	}
	if existing, err := os.Stat(path); err == nil {
		if !existing.Mode().IsRegular() {
			return fmt.Errorf("--out: %s is not a file; name the file to write", path)
		}
		for _, input := range inputs {
			if read, err := os.Stat(input); err == nil && os.SameFile(existing, read) {
				return fmt.Errorf("--out: %s is read by this command; name another file", path)
			}
		}
	}
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// Exists reports whether writing would replace something.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Write replaces the file only once all of it is written.
func Write(path string, write func(io.Writer) error) error {
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(draft)
	if err = errors.Join(write(buffered), buffered.Flush(), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, err), os.Remove(draft.Name()))
	}
	return nil
}

func newDraft(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d", filepath.Base(path), os.Getpid()))
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("--out: cannot write in the folder %s: %w", filepath.Dir(path), failure.Err)
	}
	return draft, err
}
