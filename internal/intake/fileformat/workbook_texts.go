package fileformat

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// sharedTexts is the texts that a workbook's cells refer to by number.
type sharedTexts struct {
	// all holds them end to end, and ends says where each stops.
	all  string
	ends []int
}

// readSharedTexts stops once they are too many or too long, and then is not ok.
func readSharedTexts(m *markup, maxBytes int64) (texts sharedTexts, ok bool) {
	var all []byte
	for m.find("si") {
		all = appendRichText(all, m)
		texts.ends = append(texts.ends, len(all))
		if len(texts.ends) > maxSharedTexts || int64(len(all)) > maxBytes {
			return sharedTexts{}, false
		}
	}
	texts.all = string(all)
	return texts, true
}

func (t sharedTexts) lookUp(number string) (text string, found bool) {
	at, err := strconv.Atoi(strings.TrimSpace(number))
	if err != nil || at < 0 || at >= len(t.ends) {
		return "", false
	}
	start := 0
	if at > 0 {
		start = t.ends[at-1]
	}
	return t.all[start:t.ends[at]], true
}

// appendRichText adds the text of the element that has just opened: its runs joined, without their guides to pronunciation.
func appendRichText(to []byte, m *markup) []byte {
	start := len(to)
	for depth := m.depth; m.nextWithin(depth); {
		switch m.name() {
		case "t":
			to = m.appendText(to)
		case "rPh":
			for guide := m.depth; m.nextWithin(guide); {
				continue
			}
		}
	}
	if bytes.Contains(to[start:], []byte("_x")) {
		to = append(to[:start], escapedLetters.ReplaceAllFunc(to[start:], unescapeLetters)...)
	}
	return to
}

// escapedLetters is how a workbook writes what XML cannot hold, such as _x000D_ for a carriage return. Some letters take two.
var escapedLetters = regexp.MustCompile(`(?:_x[0-9a-fA-F]{4}_)+`)

func unescapeLetters(escaped []byte) []byte {
	var units []uint16
	for one := range slices.Chunk(escaped, len("_x000D_")) {
		unit, _ := strconv.ParseUint(string(one[2:6]), 16, 16) // the pattern has matched
		units = append(units, uint16(unit))
	}
	return []byte(string(utf16.Decode(units)))
}
