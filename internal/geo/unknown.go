package geo

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxLikely = 3
	// maxSpellingLength is more letters than any name has; a longer text is neither compared nor quoted in full.
	maxSpellingLength = 80
)

// UnknownError is a spelling that names no country or, if Ambiguous, more than one.
type UnknownError struct {
	Spelling  string
	Ambiguous bool
	// Likely holds the names of the countries that may be meant. Lookup accepts each.
	Likely []string
}

func (e *UnknownError) Error() string {
	problem := "is not a known country"
	if e.Ambiguous {
		problem = "could be more than one country"
	}
	advice := "use its English name or ISO 3166-1 code"
	if len(e.Likely) > 0 {
		advice = `did you mean "` + strings.Join(e.Likely, `" or "`) + `"?`
	}
	return fmt.Sprintf("%.*q %s; %s", maxSpellingLength, e.Spelling, problem, advice)
}

// likelyCodes offers the countries a few typos away, or else those that a text is part of or lists.
// A country that is only mentioned is not offered, since the other words may make it another place, as in "New Mexico".
func likelyCodes(spelling string) []string {
	key := joinedKey(spelling)
	if len(key) < 3 || len(key) > maxSpellingLength || isRegion(spelling) {
		return nil
	}
	likely := nearestCodes(words(spelling))
	if len(likely) == 0 {
		likely = Search(spelling)
	}
	if len(likely) == 0 {
		likely = codesListedIn(spelling)
	}
	return likely[:min(len(likely), maxLikely)]
}

func nearestCodes(typed []string) []string {
	var nearest []string
	key := strings.Join(typed, "")
	// Three slips lead from one short name to another, as from Somaliland to Swaziland.
	minDistance := max(min(len(key)/3, 2), min(len(key)/4, 3))
	for _, c := range countries() {
		for _, other := range c.keys {
			distance := levenshtein.ComputeDistance(key, other)
			// Two slips that take a short word's first letter leave only an ending, as from "Oz land" to Poland.
			sharesLittle := distance > 1 && len(key) < 8 && key[0] != other[0]
			if distance > minDistance || sharesLittle || isOtherPlace(typed, other) {
				continue
			}
			if distance < minDistance {
				minDistance, nearest = distance, nil
			}
			nearest = append(nearest, c.code)
		}
	}
	return distinct(nearest)
}

var listSeparator = regexp.MustCompile(`[,;/|&]| and `)

// codesListedIn reads a text that names several countries and nothing else.
func codesListedIn(text string) (codes []string) {
	for _, item := range listSeparator.Split(text, -1) {
		meant := spelt(item)
		if len(meant) == 0 || fromCode(item) != "" { // in "Georgia, US" the code is no second country
			return nil
		}
		codes = append(codes, meant...)
	}
	return distinct(codes)
}
