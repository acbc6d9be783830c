package fileformat

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// EncodingField is the name under which a user gives an encoding, and under which problems with one are listed.
const EncodingField = "encoding"

const someEncodings = "windows-1251, gbk or shift_jis"

// FindEncoding looks up a WHATWG name, and reports one that is unknown. It gives nil for a blank name.
func FindEncoding(name string, problems *benchmark.Problems) (encoding.Encoding, error) {
	if isBlank(name) {
		return nil, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil || found == encoding.Replacement {
		problems.Addf(0, EncodingField, "%s is not an encoding that can be read; give a WHATWG name, such as %s",
			text.Quote(name), someEncodings)
		return nil, ErrStop
	}
	return found, nil
}

// decoded reads a file by its byte-order mark, or else in an encoding.
func decoded(file Content, unmarked encoding.Encoding) io.Reader {
	if unmarked == xunicode.UTF8 {
		unmarked = encoding.Nop // much quicker, and chooseEncoding has checked the bytes
	}
	return transform.NewReader(fromStart(file), transform.Chain(xunicode.BOMOverride(unmarked.NewDecoder()), &lineEndings{}))
}

// IsUTF8 reads the whole file, since one "é" on its last line can be all that shows it is not.
func IsUTF8(file Content) (bool, error) {
	_, err := io.Copy(io.Discard, transform.NewReader(decoded(file, encoding.Nop), encoding.UTF8Validator))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return false, nil
	}
	return err == nil, err
}

// chooseEncoding gives the encoding for a file that has no byte-order mark, and reports bytes that do not fit it.
func (r Reader) chooseEncoding(file Content) (encoding.Encoding, error) {
	named, err := FindEncoding(r.Encoding, r.Problems)
	if err != nil {
		return nil, err
	}
	if named != nil && named != xunicode.UTF8 {
		r.warnOfBadBytes(file, named)
		return named, nil
	}
	if valid, err := IsUTF8(file); valid || err != nil {
		return xunicode.UTF8, err
	}
	if named != nil || bytes.HasPrefix(firstBytes(file, 3), []byte("\uFEFF")) {
		line, word := findWord(decoded(file, encoding.Nop), isReplacement)
		return nil, Stop(r.Problems, line, "is meant to be UTF-8, but %s is not; save the whole file as UTF-8", text.Quote(word))
	}
	line, word := findWord(decoded(file, charmap.Windows1252), func(letter rune) bool { return letter >= utf8.RuneSelf })
	r.Problems.Warnf(line, EncodingField, "the file is not UTF-8, so it was read as Windows-1252, which gives %s; "+
		"if that is wrong, set `encoding` to the file's own, such as %s, or save it as UTF-8", text.Quote(word), someEncodings)
	return charmap.Windows1252, nil
}

func (r Reader) warnOfBadBytes(file Content, named encoding.Encoding) {
	if line, word := findWord(decoded(file, named), isReplacement); word != "" {
		r.Problems.Warnf(line, EncodingField, "some bytes are not %s, which gives %s; is the file in another encoding?",
			r.Encoding, text.Quote(word))
	}
}

func isReplacement(letter rune) bool { return letter == utf8.RuneError }

// findWord gives the first word that has a wanted letter, or "". A file that fails here fails again when it is read.
func findWord(content io.Reader, wanted func(rune) bool) (line int, word string) {
	const maxLength = 30
	in := bufio.NewReaderSize(content, windowSize)
	var letters []rune
	var found bool
	for line = 1; ; {
		letter, _, err := in.ReadRune()
		ends := err != nil || letter < utf8.RuneSelf && !unicode.IsLetter(letter) || len(letters) == maxLength
		switch {
		case ends && found:
			return line, string(letters)
		case err != nil:
			return 0, ""
		case ends:
			letters = letters[:0]
		}
		if letter == '\n' {
			line++
		} else if letter >= utf8.RuneSelf || unicode.IsLetter(letter) {
			letters = append(letters, letter)
			found = found || wanted(letter)
		}
	}
}
