// Package upstream reads a data set's files as its authors laid them out, and says where a copy is not as expected.
package upstream

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// MaxSize is the most bytes that one file of a data set may have.
const MaxSize = 64_000_000

// File is what is known of one file at the pinned revision.
type File struct {
	Path string
	// SHA256 is in hexadecimal; "" if it is not known.
	SHA256 string
	// Rows counts a table's rows under the header, or the records of JSON Lines; 0 if it is not known.
	Rows int
}

// Checksum is the SHA-256 of content, in hexadecimal.
func Checksum(content []byte) string { return checksumOf(bytes.NewReader(content)) }

func checksumOf(content io.Reader) string {
	digest := sha256.New()
	_, _ = io.Copy(digest, content) // what cannot be read to its end matches no checksum
	return hex.EncodeToString(digest.Sum(nil))
}

// Folder is one reading of a copy of a data set. It gathers the remarks made and the problems found on the way.
type Folder struct {
	files    fs.FS
	pinned   []File
	remarks  []string
	changed  []string
	problems []*benchmark.Problems
}

// NewFolder reads from files, and holds each to what pinned says of it.
func NewFolder(files fs.FS, pinned []File) *Folder { return &Folder{files: files, pinned: pinned} }

// Remarkf records a sentence for whoever runs the import.
func (f *Folder) Remarkf(format string, args ...any) {
	f.remarks = append(f.remarks, fmt.Sprintf(format, args...))
}

// Remarks lists the remarks in the order in which they were made.
func (f *Folder) Remarks() []string { return f.remarks }

// Changed lists the files that were read although they differ from the pinned ones.
func (f *Folder) Changed() []string { return f.changed }

// Err lists the problems of the first file that has any, including those reported on its rows since it was read.
func (f *Folder) Err() error {
	for _, problems := range f.problems {
		if err := problems.Err(); err != nil {
			return benchmark.Errorf(benchmark.Invalid, "%v", err)
		}
	}
	return nil
}

func (f *Folder) pin(path string) File {
	if at := slices.IndexFunc(f.pinned, func(file File) bool { return file.Path == path }); at >= 0 {
		return f.pinned[at]
	}
	return File{Path: path}
}

// Media checks that an image or video is there and is the pinned one, and gives the files that hold it.
func (f *Folder) Media(path string) (fs.FS, error) {
	return f.files, f.withFile(path, func(file *io.SectionReader) error {
		if got, want := checksumOf(file), f.pin(path).SHA256; want != "" && got != want {
			return invalid(path, "the file is cut short or was changed: its SHA-256 is %s, not %s", got, want)
		}
		return nil
	})
}

func (f *Folder) withFile(path string, use func(*io.SectionReader) error) error {
	info, err := fs.Stat(f.files, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return invalid(path, "the file is missing; the folder must be laid out as the data set's own repository is")
	case err != nil:
		return cannotRead(path, err)
	case info.Size() > MaxSize:
		return invalid(path, "the file is larger than the limit of %s bytes", text.Number(MaxSize))
	}
	file, err := f.files.Open(path)
	if err != nil {
		return cannotRead(path, err)
	}
	defer func() { _ = file.Close() }() // only read
	content, ok := file.(io.ReaderAt)
	if !ok || !info.Mode().IsRegular() {
		return cannotRead(path, errors.New("it is not a regular file"))
	}
	return use(io.NewSectionReader(content, 0, info.Size()))
}

func cannotRead(path string, err error) error {
	return invalid(path, "the file cannot be read: %v", err)
}

func invalid(path, format string, args ...any) error {
	return benchmark.Errorf(benchmark.Invalid, "%s: %s", path, fmt.Sprintf(format, args...))
}
