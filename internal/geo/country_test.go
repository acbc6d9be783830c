package geo

import (
	"slices"
	"testing"

	"golang.org/x/text/language"
)

func TestFactsOfACountry(t *testing.T) {
	type facts struct {
		name, inSentence, continent, adjective string
		north                                  bool
	}
	for code, want := range map[string]facts{
		"NG": {"Nigeria", "Nigeria", "Africa", "African", false},
		"US": {"United States", "the United States", "Americas", "North American", true},
		"MX": {"Mexico", "Mexico", "Americas", "Latin American", false},
		"GY": {"Guyana", "Guyana", "Americas", "", false},
		"JM": {"Jamaica", "Jamaica", "Americas", "Caribbean", false},
		"TR": {"Türkiye", "Türkiye", "Asia", "Asian", false},
		"CY": {"Cyprus", "Cyprus", "Asia", "Asian", true},
		"HK": {"Hong Kong", "Hong Kong", "Asia", "Asian", false},
		"MK": {"North Macedonia", "North Macedonia", "Europe", "European", true},
		"XK": {"Kosovo", "Kosovo", "Europe", "European", true},
		"FJ": {"Fiji", "Fiji", "Oceania", "Oceanian", false},
		"ZZ": {"ZZ", "ZZ", "", "", false},
	} {
		if got := (facts{Name(code), NameInSentence(code), Continent(code), ContinentAdjective(code), InGlobalNorth(code)}); got != want {
			t.Errorf("%s: got %v, want %v", code, got, want)
		}
	}
}

func TestTableAgreesWithCLDR(t *testing.T) {
	within := func(m49 string, region language.Region) bool { return language.MustParseRegion(m49).Contains(region) }
	continents := map[string]string{"Africa": "002", "Americas": "019", "Asia": "142", "Europe": "150", "Oceania": "009"}
	// CLDR files these under Outlying Oceania, which M49 does not have.
	outlying := []string{"AQ", "BV", "GS", "IO", "TF"}
	for _, c := range countries() {
		region := language.MustParseRegion(c.code)
		if region.ISO3() != c.alpha3 && c.code != "XK" {
			t.Errorf("%s: alpha-3 is %s, want %s", c.code, c.alpha3, region.ISO3())
		}
		if !slices.Contains(outlying, c.code) && !within(continents[Continent(c.code)], region) {
			t.Errorf("%s is not in %s", c.code, Continent(c.code))
		}
		north := within("150", region) || within("021", region) || slices.Contains([]string{"AU", "NZ", "JP", "KR", "IL", "CY"}, c.code)
		if north != InGlobalNorth(c.code) {
			t.Errorf("%s: in the North is %t", c.code, !north)
		}
	}
}

func TestCodesGoByNameIgnoringAccents(t *testing.T) {
	codes := Codes()
	if len(codes) != 250 || !slices.Equal(codes[:3], []string{"AF", "AX", "AL"}) || codes[len(codes)-1] != "ZW" {
		t.Errorf("got %d codes: %v", len(codes), codes)
	}
}
