package geo

import (
	"slices"
	"sync"
)

// shortForms lists how maps and statistical tables shorten a word. Unlike abbreviations, these say nothing outside a whole
// name: "S." is South in "S. Sudan", and not in "U.S.".
var shortForms = map[string][]string{
	"north": {"n"}, "northern": {"n"}, "south": {"s"}, "southern": {"s"}, "east": {"e"}, "west": {"w"}, "western": {"w"},
	"central": {"c", "cen", "cent"}, "equatorial": {"eq", "equ", "equat"}, "federal": {"fed"}, "federation": {"fed"},
	"african": {"afr"}, "american": {"am", "amer"}, "british": {"br", "brit"}, "dominican": {"dom"}, "french": {"fr"},
	"island": {"i", "is", "isl"}, "islands": {"is", "isl", "isls"}, "territory": {"ter", "terr"}, "territories": {"ter", "terr"},
	"barbuda": {"barb"}, "georgia": {"geo"}, "grenadines": {"gren"}, "herzegovina": {"herz"}, "sandwich": {"sandw"}, "vincent": {"vin"},
}

// abbreviatedNames and abbreviatedDemonyms are by sortedKey. That keeps the words apart, so the typo "Ssudan" is not "S. Sudan".
var (
	abbreviatedNames    = sync.OnceValue(func() map[string][]string { return abbreviate(spellingsOf) })
	abbreviatedDemonyms = sync.OnceValue(func() map[string][]string { return abbreviate(demonymsOf) })
)

func spellingsOf(c country) []string { return c.spellings }
func demonymsOf(c country) []string  { return c.demonyms }

func abbreviate(namesOf func(country) []string) map[string][]string {
	codes := map[string][]string{}
	for _, c := range countries() {
		for _, name := range namesOf(c) {
			for _, short := range shortened(name) {
				if key := sortedKey(short); !slices.Contains(codes[key], c.code) {
					codes[key] = append(codes[key], c.code)
				}
			}
		}
	}
	return codes
}

// shortened lists every way to shorten some of a name's words. A name of one word has none.
func shortened(name string) []string {
	all := words(name)
	if len(all) < 2 {
		return nil
	}
	forms := []string{""}
	for _, word := range all {
		var longer []string
		for _, start := range forms {
			for _, form := range append([]string{word}, shortForms[word]...) {
				longer = append(longer, start+" "+form)
			}
		}
		forms = longer
	}
	return forms[1:] // the first is the name itself
}
