package fileformat

import (
	"bytes"
	"errors"
	"io"
	"os"

	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte{0x1F, 0x8B}) }

// WithUnpacked puts packed content in a temporary file, since a text is read more than once and a workbook out of order.
func (r Reader) WithUnpacked(open func() (io.ReadCloser, error), use func(Content) error) error {
	size, err := r.measure(open)
	if err != nil {
		return err
	}
	content, err := open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // only read
	unpacked, err := tempfile.Spool(r.Limits.UnpackDir, io.LimitReader(content, size))
	if err != nil {
		return err
	}
	defer unpacked.Close()
	return use(unpacked)
}

// measure is a first pass that stores nothing, so that no oversized content reaches the disk.
func (r Reader) measure(open func() (io.ReadCloser, error)) (size int64, err error) {
	content, err := open()
	if err != nil {
		return 0, r.failDamaged(err)
	}
	defer func() { _ = content.Close() }() // only read
	for {
		const step = 256 << 10
		read, err := io.CopyN(io.Discard, content, step)
		size += read
		if err != nil && err != io.EOF { //nolint:errorlint // a wrapped one is content that is cut short
			return 0, r.failDamaged(err)
		}
		if err := r.checkText(size); err != nil || read < step {
			return size, err
		}
	}
}

// checkText holds the size that records or a table have unpacked to so far against the limits.
func (r Reader) checkText(size int64) error {
	if size > r.Limits.TextBytes && r.Limits.TextBytes < r.Limits.UnpackedBytes {
		return Stop(r.Problems, 0, "unpacks to more than %s of text, which is the limit", text.Bytes(r.Limits.TextBytes))
	}
	return r.checkUnpacked(size)
}

func (r Reader) checkUnpacked(size int64) error {
	if size > r.Limits.UnpackedBytes {
		return r.failUnpacked()
	}
	if r.Unpacking == nil {
		return nil
	}
	return r.Unpacking(size)
}

func (r Reader) failUnpacked() error {
	return Stop(r.Problems, 0, "unpacks to more than %s, which is the limit", text.Bytes(r.Limits.UnpackedBytes))
}

// failDamaged blames the file, unless it is the disk that failed.
func (r Reader) failDamaged(cause error) error {
	if _, ours := errors.AsType[*os.PathError](cause); ours {
		return cause
	}
	return Stop(r.Problems, 0, "is damaged or cut short, and cannot be unpacked (%v)", cause)
}
