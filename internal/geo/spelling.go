package geo

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plain is a text in lower case without accents or apostrophes, and with one space for any other punctuation.
// Unlike text.Plain, it drops punctuation and the marks of every script.
func plain(text string) string {
	spaced := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r) || strings.ContainsRune("'’‘ʼ`", r):
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(text))
	return strings.Join(strings.Fields(spaced), " ")
}

var abbreviations = map[string]string{"st": "saint", "rep": "republic", "dem": "democratic", "fed": "federated", "sts": "states"}

// words lists the words that tell one name from another, with abbreviations written out.
func words(spelling string) []string {
	var telling []string
	for word := range strings.FieldsSeq(plain(spelling)) {
		if word != "the" && word != "of" && word != "and" {
			telling = append(telling, cmp.Or(abbreviations[word], word))
		}
	}
	return telling
}

// joinedKey ignores where words break: "Viet Nam" is "Vietnam", and "U.S.A." is "USA".
func joinedKey(spelling string) string {
	return strings.Join(words(spelling), "")
}

// sortedKey ignores the order of words: "Korea, Republic of" is "Republic of Korea".
func sortedKey(spelling string) string {
	return strings.Join(slices.Sorted(slices.Values(words(spelling))), " ")
}

func initials(spelling string) string {
	var letters []rune
	for _, word := range words(spelling) {
		letters = append(letters, []rune(word)[0])
	}
	return string(letters)
}
