package geo

import (
	"slices"
	"strings"
	"sync"

	"cultureboard/internal/lists"
)

// Lookup reads any usual spelling of a country as its ISO 3166-1 alpha-2 code. It never guesses: a spelling that names
// no country, or several, gives an *UnknownError.
func Lookup(spelling string) (code string, err error) {
	codes := spelt(spelling)
	switch len(codes) {
	case 0:
		return "", &UnknownError{Spelling: spelling, Likely: lists.Map(likelyCodes(spelling), Name)}
	case 1:
		return codes[0], nil
	}
	return "", &UnknownError{Spelling: spelling, Ambiguous: true, Likely: lists.Map(codes, Name)}
}

// spelt lists the countries that go by a spelling, which may have another name in brackets.
func spelt(spelling string) []string {
	if codes := meanings(spelling); len(codes) > 0 {
		return codes
	}
	return bracketedMeanings(spelling)
}

// codesByKey holds every spelling under both its joinedKey and its sortedKey.
var codesByKey = sync.OnceValue(func() map[string][]string {
	codes := map[string][]string{}
	add := func(spelling string, meant ...string) {
		codes[joinedKey(spelling)], codes[sortedKey(spelling)] = meant, meant
	}
	for _, c := range countries() {
		for _, spelling := range c.spellings {
			add(spelling, c.code)
		}
	}
	add("Congo", "CD", "CG")
	add("Korea", "KP", "KR")
	add("Virgin Islands", "VG", "VI")
	add("Virgin Is.", "VG", "VI")
	add("Indian Ocean Ter.", "CX", "CC")
	return codes
})

// meanings lists the countries that go by a spelling.
func meanings(spelling string) []string {
	// Codes are not among the keys because punctuation counts in a code: "NA" is Namibia, "N/A" is not.
	if code := fromCode(spelling); code != "" {
		return []string{code}
	}
	if codes, known := codesByKey()[joinedKey(spelling)]; known {
		return codes
	}
	key := sortedKey(spelling)
	if codes, known := codesByKey()[key]; known {
		return codes
	}
	return abbreviatedNames()[key]
}

// fromCode is the alpha-2 code for an alpha-2 or alpha-3 one in any case, and "" for any other text.
func fromCode(spelling string) string {
	code := strings.ToUpper(strings.TrimSpace(spelling))
	for _, c := range countries() {
		if c.code == code || c.alpha3 == code {
			return c.code
		}
	}
	return ""
}

// bracketedMeanings reads "Name (other name)". The two must agree, so that "Georgia (US)" is not taken for a country.
func bracketedMeanings(spelling string) []string {
	inside, closed := strings.CutSuffix(strings.TrimSpace(spelling), ")")
	open := strings.LastIndex(inside, "(")
	if !closed || open < 0 {
		return nil
	}
	name, remark := inside[:open], inside[open+1:]
	named, remarked := meanings(name), meanings(remark)
	if len(named) == 0 {
		return nil
	}
	if len(remarked) == 1 && slices.Contains(named, remarked[0]) {
		return remarked
	}
	if joinedKey(remark) == initials(name) {
		return named
	}
	either := slices.Concat(named, remarked)
	slices.Sort(either)
	either = slices.Compact(either)
	if len(either) > 1 {
		return either
	}
	return nil
}
