package fileformat

import (
	"bufio"
	"bytes"
	"cmp"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"cultureboard/internal/benchmark"
)

// windowSize is how far into a text its format is looked for.
const windowSize = 64 << 10

// headSize is how far into a file is looked to see whether it is a text at all.
const headSize = 1024

const tarMagicAt = 257

// OpenText is Reader.OpenText for a file whose encoding nobody has named.
func OpenText(file Content, problems *benchmark.Problems) (*bufio.Reader, error) {
	return Reader{Problems: problems}.OpenText(file)
}

// OpenText reads a file as UTF-8 with \n line endings. It is decoded by its byte-order mark, or else as Encoding says,
// or else as UTF-8. One that is not UTF-8 and has neither is read as Windows-1252, with a warning.
func (r Reader) OpenText(file Content) (*bufio.Reader, error) {
	open, err := r.textOpener(file)
	if err != nil {
		return nil, err
	}
	return open(), nil
}

// textOpener checks a text once, and gives what starts to read it.
func (r Reader) textOpener(file Content) (func() *bufio.Reader, error) {
	head := firstBytes(file, headSize)
	if bytes.HasPrefix(head, []byte("\xD0\xCF\x11\xE0")) {
		return nil, Stop(r.Problems, 0,
			"is an old .xls workbook, or one with a password; save it as xlsx or CSV, without one")
	}
	if len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")) && bytes.Contains(head, []byte{0}) {
		return nil, Stop(r.Problems, 0, "is a tar archive; send a zip")
	}
	named, err := FindEncoding(r.Encoding, r.Problems)
	if err != nil {
		return nil, err
	}
	head, _ = io.ReadAll(io.LimitReader(decoded(file, cmp.Or(named, encoding.Nop)), headSize)) // as in firstBytes
	if before, _, found := bytes.Cut(head, []byte{0}); found {
		line := 1 + bytes.Count(before, []byte("\n"))
		return nil, Stop(r.Problems, line,
			"holds a NUL character, so it is not a text file; if it is UTF-16 without a byte-order mark, "+
				"set `encoding` to utf-16le or utf-16be, or save it as UTF-8")
	}
	chosen, err := r.chooseEncoding(file, named)
	if err != nil {
		return nil, err
	}
	return func() *bufio.Reader { return bufio.NewReaderSize(decoded(file, chosen), windowSize) }, nil
}

// peek is the start of a text, from its first character that is not white space.
func peek(in *bufio.Reader) []byte {
	head, _ := in.Peek(windowSize) // a short text is no error, and a failing one fails again when it is read
	return bytes.TrimSpace(head)
}

// lineEndings turns \r\n and a lone \r into \n.
type lineEndings struct{ afterReturn bool }

func (l *lineEndings) Reset() { l.afterReturn = false }

func (l *lineEndings) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	if !l.afterReturn && len(src) <= len(dst) && bytes.IndexByte(src, '\r') < 0 {
		return copy(dst, src), len(src), nil
	}
	for ; read < len(src); read++ {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		b, skip := src[read], l.afterReturn && src[read] == '\n'
		l.afterReturn = b == '\r'
		if l.afterReturn {
			b = '\n'
		}
		if !skip {
			dst[written] = b
			written++
		}
	}
	return written, read, nil
}
