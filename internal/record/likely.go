package record

import (
	"slices"
	"strings"
	"unicode"

	"cultureboard/internal/text"
)

// Likely is the one choice of which a value is a slip of the keyboard, or "". The nearest choice is often another thing
// altogether, as "no" is to "NaN" and "p12" to "p13", and whoever took that advice would change their results.
func (c Choices) Likely(given string) string {
	words, likely := wordsOf(given), ""
	for _, value := range c.values {
		if !isMistyped(words, wordsOf(value)) {
			continue
		}
		if likely != "" {
			return ""
		}
		likely = value
	}
	return likely
}

func wordsOf(id string) []string {
	return strings.FieldsFunc(text.Plain(id), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
}

func isMistyped(given, meant []string) bool {
	if len(given) == len(meant) {
		return slices.EqualFunc(given, meant, isSlip)
	}
	// Only the marks between words differ. Between digits they matter: 1-12 is not 11-2.
	joined := strings.Join(given, "")
	return joined == strings.Join(meant, "") && !strings.ContainsFunc(joined, unicode.IsDigit)
}

// isSlip allows a word one letter too many, too few or out of order, and a long word one wrong letter.
// Numbers, first letters and the letters of short words must be right:
// that is where "iran" and "iraq" or "gambia" and "zambia" differ.
func isSlip(given, meant string) bool {
	const minLength, minLengthForWrongLetter = 4, 6
	if given == meant {
		return true
	}
	long, short := []rune(given), []rune(meant)
	if len(long) < len(short) {
		long, short = short, long
	}
	if long[0] != short[0] || strings.ContainsFunc(given+meant, unicode.IsDigit) {
		return false
	}
	at := 0
	for at < len(short) && long[at] == short[at] {
		at++
	}
	switch {
	case len(long) > len(short):
		return len(long) >= minLength && slices.Equal(long[at+1:], short[at:])
	case at == len(long):
		return true
	case slices.Equal(long[at+1:], short[at+1:]):
		return len(long) >= minLengthForWrongLetter
	}
	return long[at] == short[at+1] && long[at+1] == short[at] && slices.Equal(long[at+2:], short[at+2:])
}
