// Package fileformat reads containers and syntax: zip, gzip, text encodings, CSV, JSON records and xlsx.
package fileformat

import (
	"errors"
	"io"
	"io/fs"

	"cultureboard/internal/benchmark"
)

// File is something to read. Its content decides its format; Name is only for messages.
type File struct {
	Name    string
	Content io.ReaderAt
	Size    int64
	// Media is what lies beside a results file, or nil where nothing does. A zip brings its own.
	Media fs.FS
	// IgnoreMedia drops the records' media paths instead of checking them. URLs stay.
	IgnoreMedia bool
}

// Reader reads the file from its start.
func (f File) Reader() *io.SectionReader { return io.NewSectionReader(f.Content, 0, f.Size) }

// head is up to so many bytes from the file's start. A file that fails here fails again when it is read.
func (f File) head(length int64) []byte {
	head, _ := io.ReadAll(io.LimitReader(f.Reader(), length))
	return head
}

// ErrStop ends the reading of a file early; the reason is already among its problems.
var ErrStop = errors.New("reading stopped")

// Stop reports a problem past which a file cannot be read.
func Stop(problems *benchmark.Problems, line int, format string, args ...any) error {
	problems.Addf(line, "", format, args...)
	return ErrStop
}

// Limits bounds what a file may hold.
type Limits struct {
	RecordBytes int64
	Depth       int
	// UnpackedBytes and Files bound a zip, gzip or xlsx file.
	UnpackedBytes int64
	Files         int
}
