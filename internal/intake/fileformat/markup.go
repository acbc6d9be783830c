package fileformat

import (
	"encoding/xml"
	"errors"
	"io"
)

var errBadMarkup = errors.New("its XML is not well formed")

// markup goes through the elements of a workbook's XML, and bounds how long one piece of it, such as a row, may be.
// Prefixes of names are ignored.
type markup struct {
	decoder *xml.Decoder
	// rest is what the piece at hand has left of the allowance.
	rest      *io.LimitedReader
	allowance int64
	// depth counts the elements that are open, and element is the last that opened.
	depth   int
	element xml.StartElement
	err     error
}

func newMarkup(content io.Reader, allowance int64) *markup {
	rest := &io.LimitedReader{R: content, N: allowance}
	return &markup{decoder: xml.NewDecoder(rest), rest: rest, allowance: allowance}
}

// next is nil at the end, and after a failure, which err keeps. It reads raw tokens, since the decoder would
// otherwise remember every open element, of which there could be millions.
func (m *markup) next() xml.Token {
	if m.err != nil {
		return nil
	}
	token, err := m.decoder.RawToken()
	switch token := token.(type) {
	case xml.StartElement:
		m.element = token
		m.depth++
	case xml.EndElement:
		m.depth--
	}
	switch {
	case err != nil && m.rest.N == 0:
		m.err = errRowTooLong
	case err != nil && !errors.Is(err, io.EOF):
		m.err = err
	case err != nil && m.depth > 0:
		m.err = io.ErrUnexpectedEOF
	case m.depth < 0:
		m.err = errBadMarkup
	}
	return token
}

// find moves to the next element of a name, at any depth, and starts a piece there.
func (m *markup) find(name string) bool {
	for m.rest.N = m.allowance; m.nextWithin(0); m.rest.N = m.allowance {
		if m.name() == name {
			return true
		}
	}
	return false
}

// nextWithin moves to the next element that opens within the one at a depth, and is false once that has closed.
func (m *markup) nextWithin(depth int) bool {
	for m.depth >= depth {
		switch m.next().(type) {
		case nil:
			return false
		case xml.StartElement:
			return true
		}
	}
	return false
}

func (m *markup) name() string { return m.element.Name.Local }

func (m *markup) attribute(name string) string {
	for _, attribute := range m.element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// appendText adds the text of the element that has just opened, which must hold no other.
func (m *markup) appendText(to []byte) []byte {
	for {
		switch token := m.next().(type) {
		case xml.CharData:
			to = append(to, token...)
		case xml.StartElement:
			m.err = errBadMarkup
		case nil, xml.EndElement:
			return to
		}
	}
}
