package geo

import (
	"slices"
	"strings"
)

// fit is how well a query matches a country; lower is better.
type fit int

const (
	isSpelling fit = iota
	startsName
	startsWordOfName
	startsWordOfOther
	insideName
	insideOther
	noFit
)

// Search lists the codes of the countries with a spelling that holds the query, ignoring case, accents and punctuation.
// The best fit comes first, and equal fits go by name. A blank query lists every country.
func Search(query string) []string {
	meant := meanings(query)
	// The second form finds "Saint Kitts and Nevis" from "St Kit".
	forms := []string{plain(query)}
	if writtenOut := strings.Join(words(query), " "); writtenOut != "" && writtenOut != forms[0] {
		forms = append(forms, writtenOut)
	}
	var byFit [noFit + 1][]string
	for _, c := range countries() {
		best := noFit
		if slices.Contains(meant, c.code) {
			best = isSpelling
		}
		for _, form := range forms {
			best = min(best, c.fit(form))
		}
		byFit[best] = append(byFit[best], c.code)
	}
	return slices.Concat(byFit[:noFit]...)
}

func (c country) fit(query string) fit {
	name, others := c.plains[0], c.plains[1:]
	startsWord := func(s string) bool { return strings.HasPrefix(s, query) || strings.Contains(s, " "+query) }
	switch {
	case strings.HasPrefix(name, query):
		return startsName
	case startsWord(name):
		return startsWordOfName
	case slices.ContainsFunc(others, startsWord):
		return startsWordOfOther
	case strings.Contains(name, query):
		return insideName
	case slices.ContainsFunc(others, func(s string) bool { return strings.Contains(s, query) }):
		return insideOther
	}
	return noFit
}
