package geo

import (
	"slices"
	"testing"

	"golang.org/x/text/language"
)

func TestRegionsAgreeWithCLDR(t *testing.T) {
	m49 := map[string]string{
		"africa": "002", "northern-africa": "015", "sub-saharan-africa": "202", "eastern-africa": "014", "middle-africa": "017",
		"southern-africa": "018", "western-africa": "011", "americas": "019", "northern-america": "021",
		"latin-america-and-the-caribbean": "419", "caribbean": "029", "central-america": "013", "south-america": "005",
		"asia": "142", "central-asia": "143", "eastern-asia": "030", "south-eastern-asia": "035", "southern-asia": "034",
		"western-asia": "145", "europe": "150", "eastern-europe": "151", "northern-europe": "154", "southern-europe": "039",
		"western-europe": "155", "oceania": "009", "australia-and-new-zealand": "053", "melanesia": "054", "micronesia": "057",
		"polynesia": "061",
	}
	// CLDR files these under Outlying Oceania, which M49 does not have. Each is in the same regions as its neighbour here.
	neighbours := map[string]string{"BV": "FK", "GS": "FK", "CC": "AU", "CX": "AU", "HM": "AU", "IO": "MU", "TF": "MU", "UM": "GU"}
	if len(Regions()) != len(m49) || len(RegionsOf("AQ")) > 0 {
		t.Errorf("there are %d regions, and Antarctica is in %q", len(Regions()), RegionsOf("AQ"))
	}
	for _, code := range slices.DeleteFunc(Codes(), func(code string) bool { return code == "AQ" }) {
		like := code
		if neighbour, outlying := neighbours[code]; outlying {
			like = neighbour
		}
		for slug, number := range m49 {
			want := language.MustParseRegion(number).Contains(language.MustParseRegion(like))
			if slices.Contains(RegionsOf(code), slug) != want {
				t.Errorf("%s in %s: want %t", code, slug, want)
			}
		}
	}
}

func TestARegionIsFoundByItsSlugOrName(t *testing.T) {
	for _, region := range Regions() {
		for _, spelling := range []string{region.Slug, region.Name, region.InSentence} {
			if found, _ := LookupRegion(spelling); found.Slug != region.Slug {
				t.Errorf("%q gives %q", spelling, found.Slug)
			}
		}
	}
	if found, known := LookupRegion("South Africa"); known {
		t.Errorf("a country gives the region %q", found.Slug)
	}
}
