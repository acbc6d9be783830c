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
	// Digest is the SHA-256, in hex, of what Spool or Fill put in it.
	Digest string
}

// prefix starts the name that a File has for a moment, or on Windows until it is closed.
const prefix = "cultureboard-"

// New makes an empty File in a folder; "" is the system's own for temporary files.
func New(folder string) (*File, error) {
	if folder != "" {
		if err := os.MkdirAll(folder, 0o750); err != nil {
			return nil, err
		}
		Sweep(folder)
	}
	file, err := os.CreateTemp(folder, prefix)
	if err != nil {
		return nil, err
	}
	// Without a name, the file goes even if the program is killed. Windows refuses this, and Close tries again.
	_ = os.Remove(file.Name())
	return &File{file: file}, nil
}

// Sweep removes the Files that a kill left in a folder.
func Sweep(folder string) { RemoveAbandoned(folder, prefix) }

// Spool reads a stream to its end into a new File.
func Spool(folder string, stream io.Reader) (*File, error) {
	return Fill(folder, func(w io.Writer) error {
		_, err := io.Copy(w, stream)
		return err
	})
}

// Fill makes a new File of what a function writes.
func Fill(folder string, write func(io.Writer) error) (*File, error) {
	file, err := New(folder)
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	if err := write(io.MultiWriter(file, digest)); err != nil {
		file.Close()
		return nil, err
	}
	file.Digest = hex.EncodeToString(digest.Sum(nil))
	return file, nil
}

// Write adds to the content.
func (f *File) Write(content []byte) (int, error) {
	written, err := f.file.Write(content)
	f.size += int64(written)
	return written, err
}

// Close deletes the content.
func (f *File) Close() { discard(f.file) }

// ReadAt reads the content, until Close.
func (f *File) ReadAt(into []byte, offset int64) (int, error) { return f.file.ReadAt(into, offset) }

// Size is the content's length in bytes.
func (f *File) Size() int64 { return f.size }
