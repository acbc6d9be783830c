package geo

import (
	"errors"
	"slices"
	"testing"
)

// Most are as Natural Earth or the World Bank write them.
func TestAbbreviatedNamesAreRead(t *testing.T) {
	for spelling, want := range map[string]string{
		"S. Sudan": "SS", "S Sudan": "SS", "Sudan, S.": "SS", "Eq. Guinea": "GQ", "N. Korea": "KP", "S. Korea": "KR", "Korea (S.)": "KR",
		"Dem. Rep. Korea": "KP", "Dem. Rep. Congo": "CD", "Rep. Congo": "CG", "Dominican Rep.": "DO", "Dom. Rep.": "DO",
		"W. Sahara": "EH", "W. Samoa": "WS", "Am. Samoa": "AS", "E. Timor": "TL", "S. Africa": "ZA", "N. Macedonia": "MK",
		"N. Ireland": "GB", "Central African Rep.": "CF", "C. Afr. Rep.": "CF", "Czech Rep.": "CZ", "Bosnia and Herz.": "BA",
		"Antigua and Barb.": "AG", "St. Vin. and Gren.": "VC", "St. Kitts and Nevis": "KN", "St. Pierre and Miquelon": "PM",
		"St-Martin": "MF", "St-Barthélemy": "BL", "Fr. Polynesia": "PF", "Fr. Guiana": "GF", "Fr. S. Antarctic Lands": "TF",
		"Br. Indian Ocean Ter.": "IO", "S. Geo. and the Is.": "GS", "S. Geo. and S. Sandw. Is.": "GS", "S. Georgia": "GS",
		"South Georgia and South Sandwich Is.": "GS", "Heard I. and McDonald Is.": "HM", "Solomon Is.": "SB", "Marshall Is.": "MH",
		"Falkland Is.": "FK", "Faeroe Is.": "FO", "Cayman Is.": "KY", "Cook Is.": "CK", "Pitcairn Is.": "PN", "Cocos Is.": "CC",
		"Christmas I.": "CX", "Norfolk I.": "NF", "N. Mariana Is.": "MP", "Turks and Caicos Is.": "TC", "Wallis and Futuna Is.": "WF",
		"British Virgin Is.": "VG", "U.S. Virgin Is.": "VI", "US Virgin Is.": "VI", "U.S. Minor Outlying Is.": "UM", "Åland Is.": "AX",
		"Venezuela, RB": "VE", "Egypt, Arab Rep.": "EG", "Micronesia, Fed. Sts.": "FM", "Somalia, Fed. Rep.": "SO", "Russian Fed.": "RU",
	} {
		if got, err := Lookup(spelling); got != want {
			t.Errorf("Lookup(%q) = %q, %v; want %s", spelling, got, err, want)
		}
		if got, sure := Meant(spelling); got != want || !sure {
			t.Errorf("Meant(%q) = %q, %v; want %s", spelling, got, sure, want)
		}
	}
}

func TestNoAbbreviationLeadsToAnotherCountry(t *testing.T) {
	for _, c := range countries() {
		for _, spelling := range c.spellings {
			for _, short := range shortened(spelling) {
				if got, err := Lookup(short); got != c.code {
					t.Errorf("Lookup(%q) = %q, %v; want %s", short, got, err, c.code)
				}
			}
		}
	}
}

func TestAPlaceOneWordFromACountryIsNotTakenForIt(t *testing.T) {
	for _, spelling := range []string{
		"N. Cyprus", "Northern Cyprus", "Cyprus, Northern", "Cyprus U.N. Buffer Zone", "North Sudan", "N. Sudan", "Southern Sudan",
		"Equatl. Guinea", "Portuguese Guinea", "French Guinea", "West Timor", "Eastern Samoa", "South Macedonia", "South Ireland",
		"New Mexico", "New Jersey", "New England", "Inner Mongolia", "Georgia (US state)", "Georgia, US", "Dutch Guiana",
		"North Africa", "West Africa", "W. Africa", "Southern Africa", "South America", "Ashmore and Cartier Is.", "Coral Sea Is.",
		"Oz land",
	} {
		code, err := Lookup(spelling)
		if unknown, ok := errors.AsType[*UnknownError](err); !ok || len(unknown.Likely) > 0 {
			t.Errorf("Lookup(%q) = %q, %v; want no suggestion", spelling, code, err)
		}
		if code, sure := Meant(spelling); sure {
			t.Errorf("%q surely means %s", spelling, code)
		}
	}
}

func TestTyposInNamesOfSeveralWordsAreStillMended(t *testing.T) {
	for spelling, want := range map[string]string{
		"Sout Sudan": "South Sudan", "Equitorial Guinea": "Equatorial Guinea", "Dominica Republic": "Dominican Republic",
		"Trinidad y Tobago": "Trinidad and Tobago", "Christmas Islands": "Christmas Island", "Untied States": "United States",
		"Ssudan": "Sudan",
	} {
		_, err := Lookup(spelling)
		if unknown, ok := errors.AsType[*UnknownError](err); !ok || !slices.Equal(unknown.Likely, []string{want}) {
			t.Errorf("Lookup(%q): %v; want %s offered", spelling, err, want)
		}
	}
}

func TestReadersMayAbbreviateWithinAPhrase(t *testing.T) {
	for query, want := range map[string]string{"S. Sudanese": "SS", "weddings in S. Sudan": "SS", "N. Korean food": "KP"} {
		if got := Suggest(query); !slices.Equal(got, []string{want}) {
			t.Errorf("Suggest(%q) = %v, want %s", query, got, want)
		}
	}
}
