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

// WindowSize is how far into a text its format is looked for.
const WindowSize = 64 << 10

const tarMagicAt = 257

// OpenText reads a file as UTF-8 with \n line endings, whichever way it was saved. It is nil where the file is no text.
func OpenText(file File, problems *benchmark.Problems) (*bufio.Reader, error) {
	found, err := detectEncoding(file, problems)
	if found == nil {
		return nil, err
	}
	decoded := transform.NewReader(file.Reader(), transform.Chain(found.NewDecoder(), &lineEndings{}))
	return bufio.NewReaderSize(decoded, WindowSize), nil
}

func detectEncoding(file File, problems *benchmark.Problems) (encoding.Encoding, error) {
	head := file.head(1024)
	if bytes.HasPrefix(head, []byte("\xD0\xCF\x11\xE0")) {
		problems.Addf(0, "", "is an old .xls workbook, or one with a password; save it as xlsx or CSV, without one")
		return nil, nil
	}
	if len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")) && bytes.Contains(head, []byte{0}) {
		problems.Addf(0, "", "is a tar archive; send a zip")
		return nil, nil
	}
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch most := len(head) / 4; {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}), zeros[1] > most && zeros[0] <= most/4:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), nil
	case bytes.HasPrefix(head, []byte{0xFE, 0xFF}), zeros[0] > most && zeros[1] <= most/4:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil
	case zeros[0]+zeros[1] > 1:
		problems.Addf(0, "", "is not a text file")
		return nil, nil
	}
	return detectByteEncoding(file, problems)
}

// detectByteEncoding reads the whole file, since one "é" on its last line can be all that tells Windows-1252 from UTF-8.
func detectByteEncoding(file File, problems *benchmark.Problems) (encoding.Encoding, error) {
	in := bufio.NewReaderSize(file.Reader(), WindowSize)
	var valid, invalid, firstInvalidLine int
	for line := 1; ; {
		r, size, err := in.ReadRune()
		switch {
		case errors.Is(err, io.EOF) && invalid == 0:
			return unicode.UTF8BOM, nil
		case errors.Is(err, io.EOF) && valid*10 < invalid:
			return charmap.Windows1252, nil
		case errors.Is(err, io.EOF):
			problems.Addf(firstInvalidLine, "", "mixes UTF-8 with another encoding, or is damaged; save the whole file as UTF-8")
			return nil, nil
		case err != nil:
			return nil, err
		case r == '\n':
			line++
		case size > 1:
			valid++
		case r == utf8.RuneError:
			if invalid++; invalid == 1 {
				firstInvalidLine = line
			}
		}
	}
}

// lineEndings turns \r\n and a lone \r into \n.
type lineEndings struct{ afterReturn bool }

func (l *lineEndings) Reset() { l.afterReturn = false }

func (l *lineEndings) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for ; read < len(src); read++ {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		b, skip := src[read], l.afterReturn && src[read] == '\n'
		if l.afterReturn = b == '\r'; l.afterReturn {
			b = '\n'
		}
		if !skip {
			dst[written] = b
			written++
		}
	}
	return written, read, nil
}
