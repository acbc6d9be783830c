package geo

// regions describes the regions of countries.tsv: UN M49's continents, with the Americas in their four parts.
var regions = map[string]struct {
	continent, adjective string
	north                bool
}{
	"Africa":           {"Africa", "African", false},
	"Asia":             {"Asia", "Asian", false},
	"Europe":           {"Europe", "European", true},
	"Oceania":          {"Oceania", "Oceanian", false},
	"Northern America": {"Americas", "North American", true},
	"Central America":  {"Americas", "Latin American", false},
	"South America":    {"Americas", "Latin American", false},
	"Caribbean":        {"Americas", "Caribbean", false},
}

// InGlobalNorth is true of Europe and Northern America (UN M49), Australia, New Zealand, Japan, South Korea, Israel
// and Cyprus.
func InGlobalNorth(code string) bool {
	switch code {
	case "AU", "NZ", "JP", "KR", "IL", "CY":
		return true
	}
	return regions[countryByCode()[code].region].north
}

// Continent is "Africa", "Americas", "Asia", "Europe" or "Oceania", after UN M49. Antarctica and unknown codes give "".
func Continent(code string) string { return regions[countryByCode()[code].region].continent }

// ContinentAdjective completes a phrase such as "five African countries". It is "" where no adjective fits.
func ContinentAdjective(code string) string {
	switch code {
	case "BZ", "GY", "SR", "FK", "GS", "BV": // in Central or South America, but not Latin American
		return ""
	}
	return regions[countryByCode()[code].region].adjective
}
