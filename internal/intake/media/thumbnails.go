package media

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"sync"

	"cultureboard/internal/tempfile"
)

// Thumbnails holds on disk the thumbnails that are made as images are checked, until they are stored.
// It is safe for concurrent use.
type Thumbnails struct {
	folder string
	mu     sync.Mutex
	// file is nil until the first comes.
	file   *tempfile.File
	places map[string]place
}

type place struct{ offset, size int64 }

// NewThumbnails keeps them in a temporary file in a folder; "" is the system's own.
func NewThumbnails(folder string) *Thumbnails {
	return &Thumbnails{folder: folder, places: map[string]place{}}
}

// Add keeps a thumbnail, and gives the hash that it will be stored under.
func (t *Thumbnails) Add(thumbnail []byte) (hash string, err error) {
	digest := sha256.Sum256(thumbnail)
	hash = hex.EncodeToString(digest[:])
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, held := t.places[hash]; held {
		return hash, nil
	}
	if t.file == nil {
		if t.file, err = tempfile.New(t.folder); err != nil {
			return "", err
		}
	}
	at := place{t.file.Size(), int64(len(thumbnail))}
	if _, err := t.file.Write(thumbnail); err != nil {
		return "", err
	}
	t.places[hash] = at
	return hash, nil
}

// Get reads a thumbnail that was added.
func (t *Thumbnails) Get(hash string) ([]byte, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	at, held := t.places[hash]
	if !held {
		return nil, fmt.Errorf("thumbnail %s was not kept", hash)
	}
	thumbnail := make([]byte, at.size)
	_, err := t.file.ReadAt(thumbnail, at.offset)
	return thumbnail, err
}

// Size is how many bytes they come to.
func (t *Thumbnails) Size() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.file == nil {
		return 0
	}
	return t.file.Size()
}

// Close deletes them.
func (t *Thumbnails) Close() {
	if t.file != nil {
		t.file.Close()
	}
}

// Files is checked media with the thumbnails that checking made. Store takes those, and decodes nothing again.
type Files struct {
	fs.FS
	Thumbnails *Thumbnails
}
