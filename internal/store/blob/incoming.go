package blob

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	incomingPrefix = "incoming-"
	// abandonedAfter is long, because another program may be writing in the same folder.
	abandonedAfter = time.Hour
)

// incoming is content on the local disk that has a hash, but no place yet.
type incoming struct {
	*os.File
	hash string
	size int64
}

func receive(folder string, content io.Reader) (*incoming, error) {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return nil, err
	}
	clearAbandoned(folder)
	file, err := os.CreateTemp(folder, incomingPrefix)
	if err != nil {
		return nil, err
	}
	received, digest := &incoming{File: file}, sha256.New()
	if received.size, err = io.Copy(io.MultiWriter(file, digest), content); err != nil {
		received.discard()
		return nil, fmt.Errorf("cannot store a file: %w", err)
	}
	received.hash = hex.EncodeToString(digest.Sum(nil))
	return received, nil
}

// discard does no harm to a file that has been closed and moved.
func (i *incoming) discard() {
	_ = i.Close()
	_ = os.Remove(i.Name())
}

// clearAbandoned removes what a killed program left. What it cannot remove waits for the next time.
func clearAbandoned(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), incomingPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
