// Package intake turns files into checked benchmarks, samples and figures, or into the whole list of their problems.
// The command line, the form and the API all read through it.
package intake

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/tempfile"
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

// Bytes is a File held in memory.
func Bytes(name string, content []byte) File {
	return File{Name: name, Content: bytes.NewReader(content), Size: int64(len(content))}
}

// Limits bounds what a file may hold.
type Limits struct {
	Samples          int
	RecordBytes      int64
	Depth            int
	Descriptors      int
	DescriptorLength int
	BenchmarkBytes   int64
	// UnpackedBytes and Files bound a zip, gzip or xlsx file.
	UnpackedBytes int64
	Files         int
	Media         media.Limits
}

func (l Limits) format() fileformat.Limits {
	return fileformat.Limits{RecordBytes: l.RecordBytes, Depth: l.Depth, UnpackedBytes: l.UnpackedBytes, Files: l.Files}
}

// DefaultLimits is generous for any real entry.
func DefaultLimits() Limits {
	return Limits{
		Samples: 200_000, RecordBytes: 1 << 20, Depth: 32, Descriptors: 200, DescriptorLength: 500, BenchmarkBytes: 64 << 20,
		UnpackedBytes: 2 << 30, Files: 100_000, Media: media.DefaultLimits(),
	}
}

// Spooled is a stream that is held on disk, as a file. It is valid until the stream is closed.
func Spooled(name string, stream *tempfile.File) File {
	return File{Name: name, Content: stream, Size: stream.Size()}
}

// failed tells a failure of the machine from a file that is merely wrong, whose problems are already listed.
func failed(err error) bool { return err != nil && !errors.Is(err, fileformat.ErrStop) }
