package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Number writes a whole number with thousands separators.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes "1 prompt" or "1,200 prompts".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ry"):
		return Number(n) + " " + strings.TrimSuffix(noun, "y") + "ies"
	}
	return Number(n) + " " + noun + "s"
}

// Join writes "a, b and c".
func Join(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// JoinSome is Join for a list that may be long: past `most` items it counts the rest.
func JoinSome(items []string, most int) string {
	if len(items) <= most {
		return Join(items)
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:most], ", "), Number(len(items)-most))
}

// Sentence ends a text with a full stop, unless it has one.
func Sentence(text string) string {
	if strings.HasSuffix(text, "?") || strings.HasSuffix(text, "!") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}

// HasRightToLeft reports whether a text holds letters or marks that could reorder a sentence around it.
func HasRightToLeft(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam, unicode.Bidi_Control)
	})
}

// Quote shows a user's text inside a message: in quotes, control characters escaped, and cut if it is long.
func Quote(text string) string {
	const maxLength = 80
	if runes := []rune(text); len(runes) > maxLength {
		text = string(runes[:maxLength]) + "…"
	}
	return strconv.Quote(text)
}

// Lower starts a name in lower case, for the middle of a sentence.
func Lower(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}

// Upper starts a sentence in upper case.
func Upper(sentence string) string {
	first, size := utf8.DecodeRuneInString(sentence)
	return string(unicode.ToTitle(first)) + sentence[size:]
}

// Bytes writes a size as people read it.
func Bytes(size int64) string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if scale := int64(1) << (30 - 10*i); size >= scale {
			return strconv.FormatFloat(float64(size*10/scale)/10, 'f', -1, 64) + " " + unit
		}
	}
	return fmt.Sprintf("%d bytes", size)
}
