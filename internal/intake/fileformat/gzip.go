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
	// A first pass that stores nothing lets no oversized content reach the disk.
	content, err := open()
	if err != nil {
		return r.failDamaged(err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(content, r.Limits.UnpackedBytes+1))
	_ = content.Close() // only read
	if err != nil {
		return r.failDamaged(err)
	}
	if size > r.Limits.UnpackedBytes {
		return r.failUnpacked()
	}
	if content, err = open(); err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // only read
	unpacked, err := tempfile.Spool("", io.LimitReader(content, size))
	if err != nil {
		return err
	}
	defer unpacked.Close()
	return use(unpacked)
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
