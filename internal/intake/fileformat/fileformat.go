// Package fileformat reads containers and syntax: zip, gzip, text encodings, CSV, JSON and xlsx. It tells a file's
// format from its content, and hands over tables and records without knowing what they mean. What is wrong with a
// file goes into its list of problems, so any error but ErrStop is a failure of the machine or of the caller's function.
package fileformat

import (
	"errors"
	"io"
	"regexp"

	"github.com/klauspost/compress/gzip"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

// Content is a file's bytes, which can be read more than once.
type Content interface {
	io.ReaderAt
	Size() int64
}

func fromStart(file Content) io.Reader { return io.NewSectionReader(file, 0, file.Size()) }

// firstBytes ignores an error, since a file that fails here fails again when it is read.
func firstBytes(file Content, length int64) []byte {
	head, _ := io.ReadAll(io.LimitReader(fromStart(file), length))
	return head
}

// ErrStop ends the reading of a file early; the reason is already among its problems.
var ErrStop = errors.New("reading stopped")

// Stop reports a problem past which a file cannot be read.
func Stop(problems *benchmark.Problems, line int, format string, args ...any) error {
	problems.Addf(line, "", format, args...)
	return ErrStop
}

// checkNotHopeless stops at a number of problems past which counting them is not worth the time.
func checkNotHopeless(problems *benchmark.Problems) error {
	const maxCounted = 250_000
	if problems.Count >= maxCounted {
		return ErrStop
	}
	return nil
}

// Limits bounds what a file may hold.
type Limits struct {
	RecordBytes int64
	Depth       int
	// UnpackedBytes and Files bound a zip, gzip or xlsx file.
	UnpackedBytes int64
	Files         int
	// TextBytes bounds packed records or a packed table, and SharedTextBytes the texts that a workbook's sheets share.
	TextBytes, SharedTextBytes int64
	// UnpackDir is where packed text is unpacked; "" is the system's folder for temporary files.
	UnpackDir string
}

// Reader reads one file, and gives what it holds to Table or to Record.
type Reader struct {
	Limits   Limits
	Problems *benchmark.Problems
	// Encoding is the WHATWG name of the encoding of a text that has no byte-order mark,
	// and of a zip's names that are not UTF-8.
	Encoding string
	// MayBeUTF8 is set where Encoding was named for something else too. A text that is valid UTF-8 is then read so.
	MayBeUTF8 bool
	// Columns is what a table's header must name.
	Columns []string
	Table   func(*Table) error
	// Record gets each JSON record. Where it is nil, JSON records are the rows of a table, whose header is their keys.
	Record func(*record.Value) error
	// AreRows, if it is set, sees the keys of the records,
	// and says whether they are a table's rows although Record is set.
	AreRows func(keys []string) bool
	// JSONHint finds records below something else, so that the stray line is what gets reported. It goes with Record.
	JSONHint *regexp.Regexp
	// Unpacking, if it is set, is told how large packed content has turned out so far, before that is read. It may stop the reading.
	Unpacking func(size int64) error
}

// Read reads JSON records, CSV or a workbook, gzipped or not.
func (r Reader) Read(file Content) error {
	if !isGzip(firstBytes(file, 2)) {
		return r.readUnpacked(file)
	}
	open := func() (io.ReadCloser, error) { return gzip.NewReader(fromStart(file)) }
	return r.WithUnpacked(open, r.readUnpacked)
}

func (r Reader) readUnpacked(file Content) error {
	if IsZip(file) {
		files, err := r.OpenArchive(file)
		if err != nil {
			return err
		}
		return r.ReadWorkbook(files)
	}
	open, err := r.textOpener(file)
	if err != nil {
		return err
	}
	in := open()
	if r.isJSON(peek(in)) {
		return r.readRecordsOrRows(in, open)
	}
	return r.ReadCSV(in)
}

func (r Reader) isJSON(head []byte) bool {
	if r.Record == nil {
		return startsWithKey.Match(head)
	}
	if StartsAsJSON(head) {
		return true
	}
	if !r.JSONHint.Match(head) {
		return false
	}
	_, isTable := separatorOf(head, r.Columns)
	return !isTable
}
