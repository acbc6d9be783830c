// Package tempfile holds a stream on disk for a while, and writes a file whole or not at all.
package tempfile

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
)

// Local is a file on this machine.
type Local interface {
	io.ReaderAt
	Fd() uintptr
}

// File is a spooled stream.
type File struct {
	file *os.File
	size int64
	// Digest is the content's SHA-256 in hex.
	Digest string
}

// Spool reads a stream to its end into a folder; "" is the system's own for temporary files.
func Spool(folder string, stream io.Reader) (*File, error) {
	const prefix = "cultureboard-"
	if folder != "" {
		if err := os.MkdirAll(folder, 0o750); err != nil {
			return nil, err
		}
		RemoveAbandoned(folder, prefix)
	}
	file, err := os.CreateTemp(folder, prefix)
	if err != nil {
		return nil, err
	}
	// Without a name, the file goes even if the program is killed. Windows refuses this, and Close tries again.
	_ = os.Remove(file.Name())
	spooled, digest := &File{file: file}, sha256.New()
	if spooled.size, err = io.Copy(io.MultiWriter(file, digest), stream); err != nil {
		spooled.Close()
		return nil, err
	}
	spooled.Digest = hex.EncodeToString(digest.Sum(nil))
	return spooled, nil
}

// Close deletes the content.
func (f *File) Close() { discard(f.file) }

// ReadAt reads the content, until Close.
func (f *File) ReadAt(into []byte, offset int64) (int, error) { return f.file.ReadAt(into, offset) }

// Size is the content's length in bytes.
func (f *File) Size() int64 { return f.size }
