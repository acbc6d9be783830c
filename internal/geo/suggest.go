package geo

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Suggest lists the codes of the countries that a reader may mean, best first: all that Search finds, and those of a demonym
// ("Dutch"), of a phrase ("Nigerian food") or of a typo ("Phillipines"). A blank query lists every country.
func Suggest(query string) []string {
	key := joinedKey(query)
	exact := namedBy(query)
	found := slices.Concat(exact, Search(query))
	if len(exact) == 0 && !isRegion(query) {
		found = slices.Concat(found, withDemonymStarting(key), mentionedIn(query), codesOf(nearestTypos(query)))
		if len(found) == 0 {
			found = mistypedIn(query)
		}
	}
	return distinct(found)
}

// Meant is the first country that Suggest gives, or "". It is sure, so that a reader can be taken straight there, where Lookup
// succeeds, or where a demonym or a slight typo fits one country alone. Data files are read by Lookup, which never guesses.
func Meant(query string) (code string, sure bool) {
	suggested := Suggest(query)
	if len(suggested) == 0 || plain(query) == "" {
		return "", false
	}
	key := joinedKey(query)
	if exact := distinct(namedBy(query)); len(exact) > 0 {
		return suggested[0], len(exact) == 1
	}
	isSlight := slices.ContainsFunc(nearestTypos(query), func(t typo) bool { return t.isSlight(key) })
	return suggested[0], len(suggested) == 1 && isSlight && !isRegion(query)
}

// namedBy lists the countries whose spelling or demonym is the whole query.
func namedBy(query string) []string {
	return slices.Concat(spelt(query), codesByDemonym()[joinedKey(query)], abbreviatedDemonyms()[sortedKey(query)])
}

// regionalForms gives "West Africa" its name as a region. South is left out, since South Africa is not Southern Africa.
var regionalForms = strings.NewReplacer("west ", "western ", "east ", "eastern ", "north ", "northern ")

// isRegion keeps "South American" from passing for a mistyped "South African", or for a kind of American.
func isRegion(query string) bool {
	name := regionalForms.Replace(plain(query))
	return slices.ContainsFunc([]string{"", "n", "ns"}, func(ending string) bool {
		_, known := LookupRegion(strings.TrimSuffix(name, ending))
		return known
	})
}

// codesByDemonym holds each demonym and its plural, by joinedKey.
var codesByDemonym = sync.OnceValue(func() map[string][]string {
	type use struct {
		key, code string
		place     int
	}
	var uses []use
	for _, c := range countries() {
		for place, demonym := range c.demonyms {
			uses = append(uses, use{joinedKey(demonym), c.code, place})
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(a.place, b.place) })
	codes := map[string][]string{}
	for _, u := range uses {
		codes[u.key] = append(codes[u.key], u.code)
		codes[u.key+"s"] = codes[u.key]
	}
	return codes
})

// withDemonymStarting serves a reader who has not finished the word.
func withDemonymStarting(key string) (codes []string) {
	if len(key) < minTypoLength {
		return nil
	}
	for _, known := range knownKeys() {
		if known.isDemonym && strings.HasPrefix(known.key, key) {
			codes = append(codes, known.code)
		}
	}
	return codes
}

// mentionedIn finds names and demonyms among other words. The longest wins, so "South Sudanese food" is not Sudan's.
func mentionedIn(query string) (codes []string) {
	const maxWordsInName = 8
	for rest := words(query); len(rest) > 0; {
		length := min(len(rest), maxWordsInName)
		for ; length > 0; length-- {
			key, sorted := strings.Join(rest[:length], ""), strings.Join(slices.Sorted(slices.Values(rest[:length])), " ")
			meant := slices.Concat(codesByKey()[key], codesByDemonym()[key], abbreviatedNames()[sorted], abbreviatedDemonyms()[sorted])
			if len(meant) > 0 {
				codes = append(codes, meant...)
				break
			}
			if length > 1 && isRegion(strings.Join(rest[:length], " ")) {
				break
			}
		}
		rest = rest[max(length, 1):]
	}
	return codes
}

// mistypedIn finds slight typos among other words, as in "Nigerain food".
func mistypedIn(query string) (codes []string) {
	if len(query) > maxSpellingLength {
		return nil
	}
	for _, word := range words(query) {
		for _, t := range nearestTypos(word) {
			if t.distance > 0 && t.isSlight(word) {
				codes = append(codes, t.code)
			}
		}
	}
	return codes
}

// distinct keeps the first of each code.
func distinct(codes []string) (kept []string) {
	for _, code := range codes {
		if !slices.Contains(kept, code) {
			kept = append(kept, code)
		}
	}
	return kept
}
