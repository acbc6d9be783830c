package blob

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cultureboard/internal/tempfile"
)

// incomingPrefix starts the name of a file whose hash is not known yet.
const incomingPrefix = "incoming-"

// Folder is a Store on the local disk.
type Folder struct{ root string }

// NewFolder keeps files below root, which is made when the first one comes.
func NewFolder(root string) Folder {
	tempfile.RemoveAbandoned(root, incomingPrefix)
	return Folder{root: root}
}

func (f Folder) path(hash string) string { return filepath.Join(f.root, hash[:2], hash) }

// Put writes to a temporary file first, so that a file under its hash is always whole.
func (f Folder) Put(_ context.Context, content io.Reader) (string, error) {
	if err := os.MkdirAll(f.root, 0o750); err != nil {
		return "", err
	}
	tempfile.RemoveAbandoned(f.root, incomingPrefix)
	draft, err := tempfile.NewDraft(f.root, incomingPrefix, 0o600)
	if err != nil {
		return "", err
	}
	defer draft.Discard()
	digest := sha256.New()
	if _, err := io.Copy(io.MultiWriter(draft, digest), content); err != nil {
		return "", cannotStore(err)
	}
	hash := hex.EncodeToString(digest.Sum(nil))
	if _, err := os.Stat(f.path(hash)); err == nil {
		return hash, nil
	}
	if err := os.MkdirAll(filepath.Dir(f.path(hash)), 0o750); err != nil {
		return "", cannotStore(err)
	}
	return hash, draft.Commit(f.path(hash))
}

// Open reads a file.
func (f Folder) Open(_ context.Context, hash string) (io.ReadSeekCloser, error) {
	if err := checkHash(hash); err != nil {
		return nil, err
	}
	file, err := os.Open(f.path(hash))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notStored()
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return file, nil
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
