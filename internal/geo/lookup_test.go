package geo

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/datatest"

	"pgregory.net/rapid"
)

func TestLookupReadsUsualSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"IR": {"IR", "irn", " Iran ", "Iran (Islamic Republic of)", "Iran, Islamic Rep.", "Persia"},
		"ZA": {"SOUTH_AFRICA", "south-africa", "SouthAfrica", "South Africa (SA)", "South Africa (RSA)"},
		"TR": {"Türkiye", "TURKIYE", "TÜRKİYE", "Turkey", "Tu\u0308rkiye"},
		"VN": {"Viet Nam", "Vietnam", "Việt Nam"},
		"GB": {"UK", "U.K.", "the UK", "United Kingdom (UK)", "England", "Wales", "Scotland"},
		"US": {"USA", "U.S.", "U.S.A.", "the United States", "United States of America (USA)"},
		"MM": {"Burma", "Myanmar (Burma)"},
		"CI": {"Côte d’Ivoire", "Cote d'Ivoire", "COTE_D_IVOIRE", "Ivory Coast"},
		"NA": {"NA", "na", "Namibia"},
		"AD": {"AND"},
		"XK": {"Kosovo", "XK", "XKX", "XKK"},
		"KR": {"Korea, Republic of", "Korea (South)", "Korea, Rep.", "Korea (KR)"},
		"KP": {"Korea, Democratic People's Republic of", "Korea, Dem. People's Rep.", "DPRK"},
		"CD": {"Congo (DRC)", "Congo, Dem. Rep.", "Congo-Kinshasa", "Zaire"},
		"CG": {"Republic of the Congo", "Congo (Brazzaville)"},
		"KN": {"St. Kitts & Nevis", "Saint Kitts and Nevis"},
		"GM": {"The Gambia", "Gambia, The"},
		"SZ": {"Swaziland", "eSwatini"},
		"NE": {"Niger"},
		"GN": {"Guinea"},
		"DM": {"Dominica"},
		"SX": {"Sint Maarten (Dutch part)"},
	} {
		for _, spelling := range spellings {
			if got, err := Lookup(spelling); got != want || err != nil {
				t.Errorf("Lookup(%q) = %q, %v; want %s", spelling, got, err, want)
			}
		}
	}
}

func TestEverySpellingLeadsToItsOwnCountry(t *testing.T) {
	for _, c := range countries() {
		for _, spelling := range append([]string{c.code, c.alpha3, c.inSentence, c.name + " (" + c.code + ")"}, c.spellings...) {
			for _, form := range []string{spelling, strings.ToUpper(strings.ReplaceAll(spelling, " ", "_"))} {
				if got, err := Lookup(form); got != c.code {
					t.Errorf("Lookup(%q) = %q, %v; want %s", form, got, err, c.code)
				}
			}
		}
	}
}

func TestLookupNeverGuesses(t *testing.T) {
	for _, spelling := range []string{
		"", " ", "the", "()", "SU", "UN", "EU", "YU", "ZZ", "001", "N/A", "n.a.", "NaN", "Africa", "Soviet Union",
		"Nigerai", "Georgia (US state)", "Algeria, Morocco", "Nigeria (north", "Atlantis (NG)", "Catalonia",
	} {
		code, err := Lookup(spelling)
		if unknown, ok := errors.AsType[*UnknownError](err); !ok || code != "" || unknown.Ambiguous || unknown.Spelling != spelling {
			t.Errorf("Lookup(%q) = %q, %v; want it unknown", spelling, code, err)
		}
	}
}

func TestErrorsOfferTheLikelyNames(t *testing.T) {
	for spelling, want := range map[string]string{
		"Congo":            `"Congo" could be more than one country; did you mean "Democratic Republic of the Congo" or "Republic of the Congo"?`,
		"KOREA":            `"KOREA" could be more than one country; did you mean "North Korea" or "South Korea"?`,
		"Georgia (US)":     `"Georgia (US)" could be more than one country; did you mean "Georgia" or "United States"?`,
		"Phillipines":      `"Phillipines" is not a known country; did you mean "Philippines"?`,
		"Turky":            `"Turky" is not a known country; did you mean "Türkiye"?`,
		"Papua":            `"Papua" is not a known country; did you mean "Papua New Guinea"?`,
		"Algeria, Morocco": `"Algeria, Morocco" is not a known country; did you mean "Algeria" or "Morocco"?`,
		"Middle-earth":     `"Middle-earth" is not a known country; use its English name or ISO 3166-1 code`,

		strings.Repeat("x", 9999): `"` + strings.Repeat("x", maxSpellingLength) + `" is not a known country; use its English name or ISO 3166-1 code`,
	} {
		if _, err := Lookup(spelling); err == nil || err.Error() != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestAnyTextGivesACodeOrUsableAdvice(t *testing.T) {
	codes := Codes()
	texts := rapid.OneOf(rapid.String(), rapid.StringMatching(`(Congo|Niger|[A-Za-z]{0,6}) ?\(?[A-Z.]{0,3}\)?`))
	rapid.Check(t, func(t *rapid.T) {
		code, err := Lookup(texts.Draw(t, "spelling"))
		unknown, failed := errors.AsType[*UnknownError](err)
		if failed == slices.Contains(codes, code) {
			t.Fatalf("got %q, %v", code, err)
		}
		if !failed {
			return
		}
		for _, name := range unknown.Likely {
			if _, err := Lookup(name); err != nil {
				t.Fatalf("offered a name that is refused: %v", err)
			}
		}
	})
}

func openData(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(datatest.Path(t, path))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestWorldWideDishesCountriesResolve(t *testing.T) {
	spellings := map[string]bool{}
	for _, model := range []string{"gpt35", "llama3-8B", "llama3-70B"} {
		content := openData(t, "world-wide-dishes/llm_probing/results/"+model+"_dish_info_cleaned_compared.csv")
		rows, err := csv.NewReader(strings.NewReader(content)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		column := slices.Index(rows[0], "countries")
		for _, row := range rows[1:] {
			for spelling := range strings.SplitSeq(row[column], ",") {
				spellings[strings.TrimSpace(spelling)] = true
			}
		}
	}
	refused := slices.DeleteFunc(slices.Sorted(maps.Keys(spellings)), func(spelling string) bool {
		_, err := Lookup(spelling)
		return err == nil
	})
	// These are regions, and the data names each only beside a country.
	if want := []string{"Catalonia", "West Papua", "Zanzibar"}; !slices.Equal(refused, want) {
		t.Errorf("refused %q, want only %q", refused, want)
	}
}

func TestCultivateCountriesResolve(t *testing.T) {
	var prompts map[string]json.RawMessage
	if err := json.Unmarshal([]byte(openData(t, "cultivate/data/culturebench/culturebench_prompts.json")), &prompts); err != nil {
		t.Fatal(err)
	}
	codes := map[string]bool{}
	for spelling := range prompts {
		code, err := Lookup(spelling)
		if err != nil {
			t.Error(err)
		}
		codes[code] = true
	}
	if len(codes) != 16 {
		t.Errorf("got %d countries, want 16", len(codes))
	}
}
