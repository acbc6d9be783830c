// Package text compares and writes plain text. It knows nothing of boards.
package text

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// CollapseSpace trims a text and collapses its white space.
func CollapseSpace(text string) string {
	if isTidyASCII(text) {
		return text
	}
	needed := strings.Contains(text, "  ") || strings.HasPrefix(text, " ") || strings.HasSuffix(text, " ") ||
		strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && unicode.IsSpace(r) })
	if !needed {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// Fold is the form in which descriptors and ids are compared: NFKC, case folded, white space collapsed.
func Fold(text string) string {
	if isASCII(text) {
		return CollapseSpace(strings.ToLower(text))
	}
	// Case folding can undo normalisation, hence the second pass.
	return CollapseSpace(norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text))))
}

// Compare puts texts in alphabetical order, whatever their case and accents.
func Compare(a, b string) int {
	return cmp.Or(strings.Compare(Plain(a), Plain(b)), strings.Compare(a, b))
}

// Distinct collapses white space and drops blanks and repeats (as Fold compares them), keeping the first spelling of each.
func Distinct(texts []string) []string {
	distinct := make([]string, 0, len(texts))
	seen := make(map[string]bool, len(texts))
	for _, text := range texts {
		if key := Fold(text); key != "" && !seen[key] {
			seen[key] = true
			distinct = append(distinct, CollapseSpace(text))
		}
	}
	return distinct
}

// Humanise turns an id such as "time_of_day" into "Time of day".
func Humanise(id string) string {
	if id == "" {
		return ""
	}
	return Upper(strings.ReplaceAll(id, "_", " "))
}

// isTidyASCII holds for most texts, and is much quicker than finding out what is wrong with the others.
func isTidyASCII(text string) bool {
	afterSpace := true
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf || text[i] == ' ' && afterSpace {
			return false
		}
		afterSpace = text[i] == ' '
	}
	return !afterSpace
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
