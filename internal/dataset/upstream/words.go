package upstream

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cultureboard/internal/text"
)

// Words is a text's runs of letters and digits, folded.
func Words(s string) []string {
	return strings.FieldsFunc(text.Fold(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Slug makes an id that reads well in an address: "CM 390 : Ndolè" gives "cm-390-ndole".
func Slug(text string) string {
	unaccented := slices.DeleteFunc([]rune(norm.NFD.String(text)), func(r rune) bool { return unicode.Is(unicode.Mn, r) })
	return strings.Join(Words(string(unaccented)), "-")
}
