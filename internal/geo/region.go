package geo

import (
	"slices"
	"strings"
	"sync"
)

// Region is one of UN M49's regions, subregions or intermediate regions.
type Region struct {
	// Slug names it in an address: "western-africa".
	Slug string
	Name string
	// InSentence is the name with the article that some take: "the Caribbean".
	InSentence string
	// Continent is the name of the widest region that holds it, which may be its own.
	Continent string
	// within holds the slugs of its continent, any region between, and itself.
	within []string
}

// outline is M49's regions, each indented under the one that holds it.
const outline = `Africa
	Northern Africa
	Sub-Saharan Africa
		Eastern Africa
		Middle Africa
		Southern Africa
		Western Africa
the Americas
	Northern America
	Latin America and the Caribbean
		the Caribbean
		Central America
		South America
Asia
	Central Asia
	Eastern Asia
	South-eastern Asia
	Southern Asia
	Western Asia
Europe
	Eastern Europe
	Northern Europe
	Southern Europe
	Western Europe
Oceania
	Australia and New Zealand
	Melanesia
	Micronesia
	Polynesia`

// Regions lists every region, each before its parts. The result must not be changed.
var Regions = sync.OnceValue(func() []Region {
	var all []Region
	var last Region
	for line := range strings.Lines(outline) {
		depth, inSentence := strings.Count(line, "\t"), strings.TrimSpace(line)
		name := strings.TrimPrefix(inSentence, "the ")
		region := Region{Slug: slugOf(name), Name: name, InSentence: inSentence, Continent: last.Continent}
		if depth == 0 {
			region.Continent = name
		}
		region.within = slices.Concat(last.within[:depth], []string{region.Slug})
		all = append(all, region)
		last = region
	}
	return all
})

func slugOf(name string) string { return strings.ReplaceAll(plain(name), " ", "-") }

// LookupRegion finds a region by its slug or its name, whatever the case and punctuation.
func LookupRegion(spelling string) (Region, bool) {
	key := joinedKey(spelling)
	region, known := regionByKey()[key]
	return region, known
}

var regionByKey = sync.OnceValue(func() map[string]Region {
	byKey := map[string]Region{}
	for _, region := range Regions() {
		byKey[joinedKey(region.Name)] = region
	}
	return byKey
})

// RegionsOf lists the slugs of the regions that hold a country, the widest first. Antarctica and unknown codes have none.
// The result must not be changed.
func RegionsOf(code string) []string { return countryByCode()[code].region.within }

// InGlobalNorth is true of Europe and Northern America (UN M49), Australia, New Zealand, Japan, South Korea, Israel
// and Cyprus.
func InGlobalNorth(code string) bool {
	switch code {
	case "AU", "NZ", "JP", "KR", "IL", "CY":
		return true
	}
	return slices.Contains(RegionsOf(code), "europe") || slices.Contains(RegionsOf(code), "northern-america")
}

// Continent is "Africa", "Americas", "Asia", "Europe" or "Oceania", after UN M49. Antarctica and unknown codes give "".
func Continent(code string) string { return countryByCode()[code].region.Continent }

// adjectives goes by continent, but in the Americas by their four parts.
var adjectives = map[string]string{
	"africa": "African", "asia": "Asian", "europe": "European", "oceania": "Oceanian",
	"northern-america": "North American", "caribbean": "Caribbean",
	"central-america": "Latin American", "south-america": "Latin American",
}

// ContinentAdjective completes a phrase such as "five African countries". It is "" where no adjective fits.
func ContinentAdjective(code string) string {
	switch code {
	case "BZ", "GY", "SR", "FK", "GS", "BV": // in Central or South America, but not Latin American
		return ""
	}
	for _, slug := range RegionsOf(code) {
		if adjective, has := adjectives[slug]; has {
			return adjective
		}
	}
	return ""
}
