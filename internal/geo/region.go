package geo

// The regions of countries.tsv: UN M49's continents, with the Americas in their four parts.
const (
	africa          = "Africa"
	asia            = "Asia"
	europe          = "Europe"
	oceania         = "Oceania"
	northernAmerica = "Northern America"
	centralAmerica  = "Central America"
	southAmerica    = "South America"
	caribbean       = "Caribbean"
)

// InGlobalNorth is true of Europe and Northern America (UN M49), Australia, New Zealand, Japan, South Korea, Israel
// and Cyprus.
func InGlobalNorth(code string) bool {
	switch code {
	case "AU", "NZ", "JP", "KR", "IL", "CY":
		return true
	}
	region := countryByCode()[code].region
	return region == europe || region == northernAmerica
}

// Continent is "Africa", "Americas", "Asia", "Europe" or "Oceania", after UN M49. Antarctica and unknown codes give "".
func Continent(code string) string {
	switch region := countryByCode()[code].region; region {
	case africa, asia, europe, oceania:
		return region
	case northernAmerica, centralAmerica, southAmerica, caribbean:
		return "Americas"
	}
	return ""
}

// ContinentAdjective completes a phrase such as "five African countries". It is "" where no adjective fits.
func ContinentAdjective(code string) string {
	switch code {
	case "BZ", "GY", "SR", "FK", "GS", "BV": // in Central or South America, but not Latin American
		return ""
	}
	switch countryByCode()[code].region {
	case africa:
		return "African"
	case asia:
		return "Asian"
	case europe:
		return "European"
	case oceania:
		return "Oceanian"
	case northernAmerica:
		return "North American"
	case centralAmerica, southAmerica:
		return "Latin American"
	case caribbean:
		return "Caribbean"
	}
	return ""
}
