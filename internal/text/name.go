package text

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// partedDate is a date in a model's name, which is written both with hyphens and without.
var partedDate = regexp.MustCompile(`(20\d\d)-([01]\d)-([0-3]\d)\b`)

// NameKey is equal for names of models or judges that differ only in case, spaces, hyphens or underscores.
// One that parts two numbers counts, except within a date: Qwen2-7B is not Qwen-27B.
func NameKey(name string) string {
	var key strings.Builder
	afterDigit := false
	for _, part := range nameParts(name) {
		if first, _ := utf8.DecodeRuneInString(part); afterDigit && unicode.IsDigit(first) {
			key.WriteByte('-')
		}
		key.WriteString(part)
		last, _ := utf8.DecodeLastRuneInString(part)
		afterDigit = unicode.IsDigit(last)
	}
	if !strings.Contains(key.String(), "-") {
		return key.String()
	}
	return partedDate.ReplaceAllString(key.String(), "$1$2$3")
}

// LooseKey is a name without any spaces, hyphens or underscores. It serves searches, and does not tell all models
// apart.
// Stored fingerprints are made from it, so it must not change.
func LooseKey(name string) string {
	return strings.Join(nameParts(name), "")
}

// NameSlug is a readable form of a model's name with the same NameKey.
func NameSlug(name string) string {
	return strings.Join(nameParts(name), "-")
}

func nameParts(name string) []string {
	return strings.FieldsFunc(Fold(name), func(r rune) bool {
		return r == ' ' || r == '_' || unicode.Is(unicode.Pd, r)
	})
}
