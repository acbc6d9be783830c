package fileformat

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cultureboard/internal/benchmark"
)

// windowSize is how far into a text its format is looked for.
const windowSize = 64 << 10

const tarMagicAt = 257

// OpenText reads a file as UTF-8 with \n line endings, whichever way it was saved.
func OpenText(file Content, problems *benchmark.Problems) (*bufio.Reader, error) {
	found, err := detectEncoding(file, problems)
	if err != nil {
		return nil, err
	}
	decoded := transform.NewReader(fromStart(file), transform.Chain(found.NewDecoder(), &lineEndings{}))
	return bufio.NewReaderSize(decoded, windowSize), nil
}

// peek is the start of a text, from its first character that is not white space.
func peek(in *bufio.Reader) []byte {
	head, _ := in.Peek(windowSize) // a short text is no error, and a failing one fails again when it is read
	return bytes.TrimSpace(head)
}

func detectEncoding(file Content, problems *benchmark.Problems) (encoding.Encoding, error) {
	head := firstBytes(file, 1024)
	if bytes.HasPrefix(head, []byte("\xD0\xCF\x11\xE0")) {
		return nil, Stop(problems, 0, "is an old .xls workbook, or one with a password; save it as xlsx or CSV, without one")
	}
	if len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")) && bytes.Contains(head, []byte{0}) {
		return nil, Stop(problems, 0, "is a tar archive; send a zip")
	}
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch quarter := len(head) / 4; {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}), zeros[1] > quarter && zeros[0] <= quarter/4:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), nil
	case bytes.HasPrefix(head, []byte{0xFE, 0xFF}), zeros[0] > quarter && zeros[1] <= quarter/4:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil
	case zeros[0]+zeros[1] > 1:
		return nil, Stop(problems, 0, "is not a text file")
	}
	return detectByteEncoding(file, problems)
}

// detectByteEncoding reads the whole file, since one "é" on its last line can be all that tells Windows-1252 from UTF-8.
func detectByteEncoding(file Content, problems *benchmark.Problems) (encoding.Encoding, error) {
	in := bufio.NewReaderSize(fromStart(file), windowSize)
	var valid, invalid, firstInvalidLine int
	for line := 1; ; {
		// Most of most files is ASCII, which is passed over a buffer at a time.
		buffered, _ := in.Peek(in.Buffered())
		plain := buffered[:asciiLength(buffered)]
		line += bytes.Count(plain, []byte("\n"))
		_, _ = in.Discard(len(plain)) // it is buffered
		r, size, err := in.ReadRune()
		switch {
		case errors.Is(err, io.EOF) && invalid == 0:
			return unicode.UTF8BOM, nil
		case errors.Is(err, io.EOF) && valid*10 < invalid:
			return charmap.Windows1252, nil
		case errors.Is(err, io.EOF):
			return nil, Stop(problems, firstInvalidLine, "mixes UTF-8 with another encoding, or is damaged; save the whole file as UTF-8")
		case err != nil:
			return nil, err
		case r == '\n':
			line++
		case size > 1:
			valid++
		case r == utf8.RuneError:
			invalid++
			if invalid == 1 {
				firstInvalidLine = line
			}
		}
	}
}

func asciiLength(text []byte) int {
	for at, b := range text {
		if b >= utf8.RuneSelf {
			return at
		}
	}
	return len(text)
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
