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
	"unicode/utf8"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// MaxSize is the most bytes that one file of a data set may have.
const MaxSize = 64_000_000

const byteOrderMark = "\uFEFF"

// File is what is known of one file at the pinned revision.
type File struct {
	Path string
	// SHA256 is in hexadecimal; "" if it is not known.
	SHA256 string
	// Rows counts a table's rows under the header, or the records of JSON Lines; 0 if it is not known.
	Rows int
}

// Checksum is the SHA-256 of content, in hexadecimal.
func Checksum(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Differs reports whether content is known not to be the pinned file's.
func (f File) Differs(content []byte) bool { return f.SHA256 != "" && f.SHA256 != Checksum(content) }

// Folder is one reading of a copy of a data set. It gathers the remarks made on the way.
type Folder struct {
	files   fs.FS
	pinned  []File
	remarks []string
}

// NewFolder reads from files, and holds each to what pinned says of it.
func NewFolder(files fs.FS, pinned []File) *Folder { return &Folder{files: files, pinned: pinned} }

// Remarkf records a sentence for whoever runs the import.
func (f *Folder) Remarkf(format string, args ...any) {
	f.remarks = append(f.remarks, fmt.Sprintf(format, args...))
}

// Remarks lists the remarks in the order in which they were made.
func (f *Folder) Remarks() []string { return f.remarks }

func (f *Folder) pin(path string) File {
	if at := slices.IndexFunc(f.pinned, func(file File) bool { return file.Path == path }); at >= 0 {
		return f.pinned[at]
	}
	return File{Path: path}
}

// text is a file's content with no byte-order mark and with Unix line ends, whatever system saved it.
func (f *Folder) text(path string) ([]byte, error) {
	raw, err := f.read(path)
	if err != nil {
		return nil, err
	}
	text := bytes.ReplaceAll(bytes.TrimPrefix(raw, []byte(byteOrderMark)), []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	if err := checkEncoding(path, 1, text); err != nil {
		return nil, err
	}
	if pin := f.pin(path); pin.Differs(raw) && pin.Differs(text) {
		f.Remarkf("%s is not the same as at the pinned revision, so the figures may differ from other people's.", path)
	}
	return text, nil
}

// Media checks that images or videos are there and are the pinned ones, and gives the files that hold them.
func (f *Folder) Media(paths ...string) (fs.FS, error) {
	for _, path := range paths {
		content, err := f.read(path)
		if err != nil {
			return nil, err
		}
		if pin := f.pin(path); pin.Differs(content) {
			return nil, invalid(path, "the file is cut short or was changed: its SHA-256 is %s, not %s", Checksum(content), pin.SHA256)
		}
	}
	return f.files, nil
}

func (f *Folder) read(path string) ([]byte, error) {
	file, err := f.open(path)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, cannotRead(path, err)
	}
	if len(content) > MaxSize {
		return nil, tooLarge(path)
	}
	return content, nil
}

func (f *Folder) open(path string) (fs.File, error) {
	file, err := f.files.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, invalid(path, "the file is missing; the folder must be laid out as the data set's own repository is")
	}
	if err != nil {
		return nil, cannotRead(path, err)
	}
	return file, nil
}

// checkEncoding checks a text that starts on the given line.
func checkEncoding(path string, number int, text []byte) error {
	for line := range bytes.Lines(text) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return invalid(place(path, number), "this is not UTF-8 text; the file is cut short or was saved in another encoding")
		}
		number++
	}
	return nil
}

// checkLength holds a file, whose rows start on the given lines, to its pinned number of rows.
func (f *Folder) checkLength(path string, lines []int) error {
	switch want := f.pin(path).Rows; {
	case len(lines) == 0:
		return invalid(path, "the file is empty")
	case len(lines) < want:
		return invalid(place(path, lines[len(lines)-1]), "the file is cut short: it ends after %s, and the pinned revision has %s",
			text.Count(len(lines), "row"), text.Number(want))
	case want > 0 && len(lines) > want:
		return invalid(place(path, lines[want]), "the file has %s, and the pinned revision has only %s",
			text.Count(len(lines), "row"), text.Number(want))
	}
	return nil
}

func cannotRead(path string, err error) error {
	return invalid(path, "the file cannot be read: %v", err)
}

func tooLarge(path string) error {
	return invalid(path, "the file is larger than the limit of %s bytes", text.Number(MaxSize))
}

func place(path string, line int) string { return fmt.Sprintf("%s, line %d", path, line) }

func invalid(where, format string, args ...any) error {
	return benchmark.Errorf(benchmark.Invalid, "%s: %s", where, fmt.Sprintf(format, args...))
}
