package fileformat

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// EncodingField is the name under which a user gives an encoding, and under which problems with one are listed.
const EncodingField = "encoding"

const someEncodings = "windows-1251, gbk or shift_jis"

// whatwgNames has the names that Python, R and Windows use, without their hyphens and underscores.
var whatwgNames = map[string]string{
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp874": "windows-874",
	"cp65001": "utf-8", "utf8": "utf-8", "utf8sig": "utf-8", "utf8bom": "utf-8", "utf16": "utf-16",
	"utf16le": "utf-16le", "utf16be": "utf-16be", "latin1": "latin1", "latin2": "latin2", "macroman": "macintosh",
	"shiftjis": "shift_jis", "euckr": "euc-kr", "eucjp": "euc-jp", "koi8u": "koi8-u",
}

// FindEncoding looks up a WHATWG name, and reports one that is unknown. It gives nil for a blank name.
func FindEncoding(name string, problems *benchmark.Problems) (encoding.Encoding, error) {
	if isBlank(name) {
		return nil, nil
	}
	bare := strings.NewReplacer("-", "", "_", "").Replace(text.Fold(name))
	found, err := htmlindex.Get(cmp.Or(whatwgNames[bare], name))
	if err != nil || found == encoding.Replacement {
		problems.Addf(0, EncodingField, "must be the WHATWG name of an encoding, such as %s, not %s",
			someEncodings, text.Quote(name))
		return nil, ErrStop
	}
	return found, nil
}

// decoded reads a file by its byte-order mark, or else in an encoding.
func decoded(file Content, unmarked encoding.Encoding) io.Reader {
	if unmarked == xunicode.UTF8 {
		unmarked = encoding.Nop // much quicker, and chooseEncoding has checked the bytes
	}
	return transform.NewReader(fromStart(file),
		transform.Chain(xunicode.BOMOverride(unmarked.NewDecoder()), &lineEndings{}))
}

// isValidUTF8 reads the whole file, since one "é" on its last line can be all that shows it is not.
func isValidUTF8(file Content) (bool, error) {
	_, err := io.Copy(io.Discard, transform.NewReader(decoded(file, encoding.Nop), encoding.UTF8Validator))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return false, nil
	}
	return err == nil, err
}

// chooseEncoding gives the encoding for a file that has no byte-order mark, and reports bytes that do not fit it.
// named may be nil.
func (r Reader) chooseEncoding(file Content, named encoding.Encoding) (encoding.Encoding, error) {
	isUTF8, err := isValidUTF8(file)
	switch {
	case err != nil:
		return nil, err
	// UTF-16 and ISO-2022-JP can be valid as UTF-8 too.
	case isUTF8 && r.MayBeUTF8 && named != japanese.ISO2022JP && !bytes.Contains(firstBytes(file, headSize), []byte{0}):
		return xunicode.UTF8, nil
	case named != nil && named != xunicode.UTF8 && !isMarked(file):
		r.checkNamed(file, named, isUTF8)
		return named, nil
	case isUTF8:
		return xunicode.UTF8, nil
	case named != nil || isMarked(file):
		line, word := findWord(decoded(file, encoding.Nop), isReplacement)
		return nil, Stop(r.Problems, line, "is meant to be UTF-8, but %s is not; save the whole file as UTF-8",
			text.Quote(word))
	}
	line, word := findWord(decoded(file, charmap.Windows1252), isBeyondASCII)
	// Where the first such word is good UTF-8, the cause is further on, and may be one stray byte.
	var where string
	if _, first := findWord(decoded(file, encoding.Nop), isBeyondASCII); !strings.ContainsFunc(first, isReplacement) {
		strayLine, stray := findWord(decoded(file, encoding.Nop), isReplacement)
		where = fmt.Sprintf(" at %s on line %d", text.Quote(stray), strayLine)
	}
	r.warnOfEncoding(line, "the file is not UTF-8%s, so it was read as Windows-1252, which gives %s; "+
		"if that is wrong, set `encoding` to the file's own, such as %s, or save it as UTF-8",
		where, text.Quote(word), someEncodings)
	return charmap.Windows1252, nil
}

func isMarked(file Content) bool {
	head := string(firstBytes(file, 3))
	return head == "\uFEFF" || strings.HasPrefix(head, "\xFF\xFE") || strings.HasPrefix(head, "\xFE\xFF")
}

// checkNamed warns where the encoding that was named is probably not the file's.
func (r Reader) checkNamed(file Content, named encoding.Encoding, isUTF8 bool) {
	if isUTF8 {
		if line, word := findWord(decoded(file, encoding.Nop), isBeyondASCII); word != "" {
			_, misread := findWord(decoded(file, named), isBeyondASCII)
			r.warnOfEncoding(line, "the file was read as %s, which gives %s, but as UTF-8 it has %s; "+
				"if that is right, leave out `encoding`", text.Fold(r.Encoding), text.Quote(misread), text.Quote(word))
			return
		}
	}
	if line, word := findWord(decoded(file, named), isReplacement); word != "" {
		r.warnOfEncoding(line, "some bytes are not %s, which gives %s; set `encoding` to the file's own",
			text.Fold(r.Encoding), text.Quote(word))
	}
}

// warnOfEncoding adds a note too, since a refused file shows no warnings, and this may be why it was refused.
func (r Reader) warnOfEncoding(line int, format string, args ...any) {
	r.Problems.Warnf(line, EncodingField, format, args...)
	r.Problems.Notef("%s", text.Sentence(text.Upper(fmt.Sprintf(format, args...))))
}

func isBeyondASCII(letter rune) bool { return letter >= utf8.RuneSelf }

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
