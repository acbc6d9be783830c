package fileformat

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"unicode/utf8"
)

var errBadMarkup = errors.New("its XML is not well formed")

// markup goes through the tags of a workbook's XML. A large sheet has millions, and encoding/xml takes twenty times
// as long over them, so that is left only the texts that need unescaping. Prefixes of names are ignored.
type markup struct {
	in *bufio.Scanner
	// allowance is how long a piece, such as a row, may be. length is that of the piece so far.
	allowance, length int
	// depth counts the elements that are open.
	depth int
	err   error

	// The rest describes the latest tag. One that closes itself both opens and closes.
	name, attributes []byte
	opens, closes    bool
}

func newMarkup(content io.Reader, allowance int) *markup {
	in := bufio.NewScanner(content)
	in.Buffer(make([]byte, 0, windowSize), allowance)
	in.Split(throughNextTag)
	return &markup{in: in, allowance: allowance}
}

// throughNextTag cuts XML into pieces that each end with a tag. Comments and the like count as part of the text before it.
func throughNextTag(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	for at := 0; ; {
		start := bytes.IndexByte(data[at:], '<')
		if start < 0 {
			if atEOF {
				return len(data), nil, nil
			}
			return 0, nil, nil
		}
		at += start
		length, isTag := markupLength(data[at:])
		switch {
		case length < 0 && atEOF:
			return 0, nil, io.ErrUnexpectedEOF
		case length < 0:
			return 0, nil, nil
		case isTag:
			return at + length, data[:at+length], nil
		}
		at += length
	}
}

// markupLength measures what starts with <, and is -1 where that does not end within the data.
func markupLength(data []byte) (length int, isTag bool) {
	if len(data) > 1 && (data[1] == '!' || data[1] == '?') {
		end := "?>"
		if bytes.HasPrefix(data, []byte("<![")) {
			end = "]]>"
		} else if bytes.HasPrefix(data, []byte("<!-")) {
			end = "-->"
		} else if data[1] == '!' {
			end = ">"
		}
		if at := bytes.Index(data, []byte(end)); at >= 0 {
			return at + len(end), false
		}
		return -1, false
	}
	var quote byte
	for at, b := range data {
		switch {
		case b == quote:
			quote = 0
		case quote != 0:
		case b == '"' || b == '\'':
			quote = b
		case b == '>':
			return at + 1, true
		}
	}
	return -1, false
}

// next moves to the next tag. It is false at the end, and after a failure, which err keeps.
func (m *markup) next() bool {
	if m.err != nil {
		return false
	}
	if !m.in.Scan() {
		if m.err = m.in.Err(); errors.Is(m.err, bufio.ErrTooLong) {
			m.err = errRowTooLong
		} else if m.depth > 0 {
			m.err = cmp.Or(m.err, io.ErrUnexpectedEOF)
		}
		return false
	}
	piece := m.in.Bytes()
	m.readTag(piece[bytes.LastIndexByte(piece, '<')+1 : len(piece)-1])
	m.length += len(piece)
	if m.length > m.allowance {
		m.err = errRowTooLong
	} else if m.depth < 0 {
		m.err = errBadMarkup
	}
	return m.err == nil
}

// readTag takes what stands between < and >.
func (m *markup) readTag(tag []byte) {
	m.opens, m.closes = true, false
	switch last := len(tag) - 1; {
	case last >= 0 && tag[0] == '/':
		tag, m.opens, m.closes = tag[1:], false, true
		m.depth--
	case last >= 0 && tag[last] == '/':
		tag, m.closes = tag[:last], true
	default:
		m.depth++
	}
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' '; end++ {
		if tag[end] == ':' {
			start = end + 1
		}
	}
	m.name, m.attributes = tag[start:end], tag[end:]
}

// find moves to the next element of a name, at any depth, and starts a piece there.
func (m *markup) find(name string) bool {
	for m.length = 0; m.next(); m.length = 0 {
		if m.opens && string(m.name) == name {
			return true
		}
	}
	return false
}

// inside is the depth within the element that has just opened, for use with nextWithin.
func (m *markup) inside() int {
	if m.closes {
		return m.depth + 1
	}
	return m.depth
}

// nextWithin moves to the next element that opens within another, and is false once that has closed.
func (m *markup) nextWithin(depth int) bool {
	for m.depth >= depth && m.next() {
		if m.opens {
			return true
		}
	}
	return false
}

// attribute is valid until the next tag. It is for references and codes, which need no unescaping.
func (m *markup) attribute(name string) []byte {
	for rest := m.attributes; ; {
		key, after, _ := bytes.Cut(rest, []byte("="))
		if after = bytes.TrimSpace(after); len(after) == 0 {
			return nil
		}
		value, after, _ := bytes.Cut(after[1:], after[:1])
		if string(bytes.TrimSpace(key)) == name {
			return value
		}
		rest = after
	}
}

// appendText adds the text of the element that has just opened, which must hold no other.
func (m *markup) appendText(to []byte) []byte {
	if m.closes || !m.next() {
		return to
	}
	raw := m.in.Bytes()
	raw = raw[:bytes.LastIndexByte(raw, '<')]
	if !m.opens && !bytes.ContainsAny(raw, "&<\r") && utf8.Valid(raw) {
		return append(to, raw...)
	}
	var text string
	if m.err = xml.Unmarshal([]byte("<t>"+string(raw)+"</t>"), &text); m.opens {
		m.err = errBadMarkup
	}
	return append(to, text...)
}
