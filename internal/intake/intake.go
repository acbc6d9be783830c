// Package intake turns files into checked benchmarks, samples and figures, or into the whole list of their problems.
// The command line, the form and the API all read through it.
package intake

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/tempfile"
)

// File is something to read. Its content decides its format; Name is only for messages.
type File struct {
	Name    string
	Content io.ReaderAt
	Size    int64
	// Digest is the content's SHA-256 in hex, where that is known.
	Digest string
	// Encoding is the WHATWG name of the encoding of its text, and of a zip's names.
	// A byte-order mark overrides it, and "" is UTF-8.
	Encoding string
	// MayBeUTF8 is set where Encoding was named for other files too, so that this one stays UTF-8 if it is.
	MayBeUTF8 bool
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

// Spooled is a stream that is held on disk, as a file. It is valid until the stream is closed.
func Spooled(name string, stream *tempfile.File) File {
	return File{Name: name, Content: stream, Size: stream.Size(), Digest: stream.Digest}
}

// cancellable is content that cannot be read once its context has ended.
type cancellable struct {
	io.ReaderAt
	ctx context.Context
}

func (c cancellable) ReadAt(into []byte, offset int64) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.ReaderAt.ReadAt(into, offset)
}

// failed tells a failure of the machine from a file that is merely wrong, whose problems are already listed.
func failed(err error) bool { return err != nil && !errors.Is(err, fileformat.ErrStop) }
