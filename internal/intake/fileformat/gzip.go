package fileformat

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

func IsGzip(head []byte) bool { return bytes.HasPrefix(head, []byte{0x1F, 0x8B}) }

// WithoutGzip hands over a file, unpacked if it is gzipped.
func WithoutGzip(file File, limits Limits, problems *benchmark.Problems, use func(File) error) error {
	if !IsGzip(file.head(2)) {
		return use(file)
	}
	open := func() (io.ReadCloser, error) { return gzip.NewReader(file.Reader()) }
	return WithUnpacked(open, limits, problems, use)
}

// WithUnpacked puts packed content in a temporary file, since a text is read more than once and a workbook out of order.
func WithUnpacked(open func() (io.ReadCloser, error), limits Limits, problems *benchmark.Problems, use func(File) error) (err error) {
	unpack := func(to io.Writer) (int64, error) {
		content, err := open()
		if err != nil {
			return 0, err
		}
		defer func() { _ = content.Close() }() // only read
		return io.Copy(to, io.LimitReader(content, limits.UnpackedBytes+1))
	}
	// A first pass that keeps nothing lets no oversized content reach the disk.
	size, err := unpack(io.Discard)
	if err != nil {
		return failDamaged(err, problems)
	}
	if size > limits.UnpackedBytes {
		return failUnpacked(limits, problems)
	}
	spool, err := os.CreateTemp("", "cultureboard-")
	if err != nil {
		return err
	}
	defer func() {
		if failure := errors.Join(spool.Close(), os.Remove(spool.Name())); err == nil {
			err = failure
		}
	}()
	if _, err := unpack(spool); err != nil {
		return err
	}
	return use(File{Content: spool, Size: size})
}

func failUnpacked(limits Limits, problems *benchmark.Problems) error {
	return Stop(problems, 0, "unpacks to more than %s, which is the limit", text.Bytes(limits.UnpackedBytes))
}

// failDamaged blames the file, unless it is the disk that failed.
func failDamaged(cause error, problems *benchmark.Problems) error {
	if _, ours := errors.AsType[*os.PathError](cause); ours {
		return cause
	}
	return Stop(problems, 0, "is damaged or cut short, and cannot be unpacked (%v)", cause)
}
