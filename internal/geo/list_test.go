package geo

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSplitList(t *testing.T) {
	for list, want := range map[string][]string{
		"NG, gh,,":                             {"NG", "gh"},
		"PE,RU":                                {"PE", "RU"},
		"BR,AZ,IL":                             {"BR", "AZ", "IL"},
		"Korea, Republic of":                   {"Korea, Republic of"},
		"Virgin Islands, US":                   {"Virgin Islands, US"},
		"Ghana, Hong Kong, China, Peru":        {"Ghana", "Hong Kong, China", "Peru"},
		"Bonaire, Sint Eustatius, and Saba,NG": {"Bonaire, Sint Eustatius, and Saba", "NG"},
		"Korea, Republic of (KR),Narnia":       {"Korea, Republic of (KR)", "Narnia"},
		",":                                    {","},
	} {
		if got := SplitList(list); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", list, got, want)
		}
	}
}

func TestEverySpellingStaysWholeAloneAndInAList(t *testing.T) {
	for _, c := range countries() {
		for _, spelling := range c.spellings {
			if got := SplitList(spelling); !slices.Equal(got, []string{spelling}) {
				t.Errorf("%q is cut into %q", spelling, got)
			}
			if got := SplitList("FRA," + spelling + ",Kenya"); !slices.Equal(got, []string{"FRA", spelling, "Kenya"}) {
				t.Errorf("a list with %q is cut into %q", spelling, got)
			}
		}
	}
}

func TestAListOfCodesIsNeverReadAsAName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		codes := rapid.SliceOfN(rapid.SampledFrom(Codes()), 1, 30).Draw(t, "codes")
		if got := SplitList(strings.Join(codes, ",")); !slices.Equal(got, codes) {
			t.Fatalf("got %q", got)
		}
	})
}
