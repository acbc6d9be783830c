package geo

import (
	"fmt"
	"slices"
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

// likelyCodes offers the countries a few typos away, or else those that a text holds or is part of.
func likelyCodes(spelling string) []string {
	key := joinedKey(spelling)
	if len(key) < 3 || len(key) > maxSpellingLength {
		return nil
	}
	likely := nearestCodes(key)
	if len(likely) == 0 {
		likely = Search(spelling)
	}
	if len(likely) == 0 {
		likely = codesNamedIn(spelling)
	}
	return likely[:min(len(likely), maxLikely)]
}

func nearestCodes(key string) []string {
	var nearest []string
	minDistance := min(len(key)/3, 3)
	for _, c := range countries() {
		for _, other := range c.keys {
			distance := levenshtein.ComputeDistance(key, other)
			if distance < minDistance {
				minDistance, nearest = distance, nil
			}
			if distance == minDistance && !slices.Contains(nearest, c.code) {
				nearest = append(nearest, c.code)
			}
		}
	}
	return nearest
}

func codesNamedIn(text string) []string {
	padded := " " + plain(text) + " "
	var codes []string
	for _, c := range countries() {
		if strings.Contains(padded, " "+c.plains[0]+" ") {
			codes = append(codes, c.code)
		}
	}
	return codes
}
