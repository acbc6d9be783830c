package geo

import (
	"slices"
	"strings"
	"sync"
)

// wordsOfNames holds every word of every spelling.
var wordsOfNames = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for _, c := range countries() {
		for _, word := range words(strings.Join(c.spellings, " ")) {
			known[word] = true
		}
	}
	return known
})

// isOtherPlace reports whether typed words differ from a known key by a whole word, and not by a slip of the hand.
// "North Sudan" is two letters from South Sudan, and "N. Cyprus" one from Cyprus, but neither is a typo.
func isOtherPlace(typed []string, key string) bool {
	if len(typed) < 2 {
		return false
	}
	isForeign := func(word string) bool {
		return wordsOfNames()[word] && !strings.Contains(key, strings.TrimSuffix(word, "s"))
	}
	distance := func(some []string) int { return slips(strings.Join(some, ""), key) }
	hasExtraWord := min(distance(typed[1:]), distance(typed[:len(typed)-1])) < distance(typed)
	return hasExtraWord || slices.ContainsFunc(typed, isForeign)
}
