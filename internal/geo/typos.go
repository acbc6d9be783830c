package geo

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"cultureboard/internal/lists"
)

// minTypoLength is the fewest letters that say anything of a word: three are one slip away from dozens of codes and names.
const minTypoLength = 4

// knownKey is the joinedKey of one of a country's spellings or demonyms.
type knownKey struct {
	key, code string
	isDemonym bool
}

var knownKeys = sync.OnceValue(func() (all []knownKey) {
	for _, c := range countries() {
		for _, key := range c.keys {
			all = append(all, knownKey{key: key, code: c.code})
		}
		for _, demonym := range c.demonyms {
			all = append(all, knownKey{key: joinedKey(demonym), code: c.code, isDemonym: true})
		}
	}
	return all
})

// typo is a known key that is some slips away from what was typed.
type typo struct {
	knownKey
	distance int
}

// isSlight reports whether what was typed is more likely this key than another word. Short words and first letters
// tell too much apart for that: Bali is not Mali, and Siberia is not Liberia.
func (t typo) isSlight(typed string) bool {
	const shortest, long = 5, 9
	if len(typed) < shortest || typed[0] != t.key[0] {
		return false
	}
	return t.distance <= 1 || t.distance == 2 && len(typed) >= long
}

func codesOf(typos []typo) []string { return lists.Map(typos, func(t typo) string { return t.code }) }

// nearestTypos lists the keys that are the fewest slips away, if that is few enough. The longest comes first, since letters are
// more often dropped than added: "Nigera" is Nigeria before it is Niger.
func nearestTypos(query string) (nearest []typo) {
	parts := words(query)
	typed := strings.Join(parts, "")
	if len(typed) < minTypoLength || len(typed) > maxSpellingLength {
		return nil
	}
	fewest := min(len(typed)/3, 3)
	for _, known := range knownKeys() {
		lengthsDifferBy := max(len(known.key)-len(typed), len(typed)-len(known.key))
		if len(known.key) < minTypoLength || lengthsDifferBy > fewest {
			continue
		}
		distance := slips(typed, known.key)
		if distance > fewest || isOtherPlace(parts, known.key) {
			continue
		}
		if distance < fewest {
			fewest, nearest = distance, nil
		}
		nearest = append(nearest, typo{known, distance})
	}
	slices.SortStableFunc(nearest, func(a, b typo) int { return cmp.Compare(len(b.key), len(a.key)) })
	return nearest
}

// slips is the edit distance, except that two neighbouring letters swapped, and nothing else, are one slip.
func slips(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance != 2 || len(a) != len(b) {
		return distance
	}
	at := 0
	for a[at] == b[at] {
		at++
	}
	if at+1 < len(a) && a[at] == b[at+1] && a[at+1] == b[at] && a[at+2:] == b[at+2:] {
		return 1
	}
	return distance
}
