package geo

import (
	"slices"
	"strings"

	"cultureboard/internal/lists"
)

// SplitList cuts a list of countries at its commas, but for those inside a name: "Korea, Republic of, Ghana" has two.
// Each part is a spelling for Lookup, and may be an unknown one.
func SplitList(list string) []string {
	parts := lists.Filter(strings.Split(list, ","), func(part string) bool { return strings.TrimSpace(part) != "" })
	if len(parts) == 0 || isOneName(parts) {
		return []string{strings.TrimSpace(list)}
	}
	// The most are in "Bonaire, Sint Eustatius, and Saba".
	const maxPartsOfName = 3
	var spellings []string
	for len(parts) > 0 {
		taken := min(len(parts), maxPartsOfName)
		for taken > 1 && !isOneName(parts[:taken]) {
			taken--
		}
		spellings = append(spellings, strings.TrimSpace(strings.Join(parts[:taken], ",")))
		parts = parts[taken:]
	}
	return spellings
}

// isOneName never joins codes. Punctuation does not count in a name, so "PE,RU" would be Peru, and "MA,LI" Mali.
func isOneName(parts []string) bool {
	if !slices.ContainsFunc(parts, func(part string) bool { return fromCode(part) == "" }) {
		return false
	}
	name := strings.Join(parts, ",")
	return len(meanings(name)) > 0 || len(bracketedMeanings(name)) > 0
}
