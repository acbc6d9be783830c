package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder is a Store on the local disk.
type Folder struct{ root string }

// NewFolder keeps files below root, which is made when the first one comes.
func NewFolder(root string) Folder {
	clearAbandoned(root)
	return Folder{root: root}
}

func (f Folder) path(hash string) string { return filepath.Join(f.root, hash[:2], hash) }

// Put writes to a temporary file first, so that a file under its hash is always whole.
func (f Folder) Put(_ context.Context, content io.Reader) (string, error) {
	file, err := receive(f.root, content)
	if err != nil {
		return "", err
	}
	defer file.discard()
	path := f.path(file.hash)
	if _, err := os.Stat(path); err == nil {
		return file.hash, nil
	}
	if err := errors.Join(file.Sync(), file.Close(), os.MkdirAll(filepath.Dir(path), 0o750)); err != nil {
		return "", fmt.Errorf("cannot store a file: %w", err)
	}
	return file.hash, os.Rename(file.Name(), path)
}

// Open reads a file.
func (f Folder) Open(_ context.Context, hash string) (io.ReadSeekCloser, error) {
	if err := checkHash(hash); err != nil {
		return nil, err
	}
	file, err := os.Open(f.path(hash))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notStored()
	}
	return file, err
}

// Delete removes a file.
func (f Folder) Delete(_ context.Context, hash string) error {
	if err := checkHash(hash); err != nil {
		return err
	}
	if err := os.Remove(f.path(hash)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
