package match_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"cultureboard/internal/lists"
	"cultureboard/internal/method/match"
)

// bracketed puts brackets round what Locate finds. A wording is sought under the heading before its "/", if it has one.
func bracketed(written string, wordings ...string) string {
	sought := lists.Map(wordings, func(wording string) match.Sought {
		if heading, rest, has := strings.Cut(wording, "/"); has {
			return match.Sought{Text: rest, Heading: heading}
		}
		return match.Sought{Text: wording, Heading: "Other"}
	})
	for _, place := range slices.Backward(match.Locate(written, sought)) {
		written = written[:place.Start] + "[" + written[place.Start:place.End] + "]" + written[place.End:]
	}
	return written
}

func TestLocate(t *testing.T) {
	for want, wordings := range map[string][]string{
		"Boil [OIL] and unsalted [butter]":                      {"oil", "salt", "butter"},
		"[bell  pepper], [pepper], pepper":                      {"pepper", "bell pepper"},
		"eggs and an [egg], [Tomatoes], [knives]":               {"egg", "tomato", "knife"},
		"red, pepper and red\npepper":                           {"red pepper"},
		"[onion (optional)], [Cre\u0300me], [STRAßE] [🌶️]":      {"onion (optional)", "crème", "strasse", "🌶️"},
		"Food: a spoon of [salt], fork\nTools: [spoon], [salt]": {"Tools/spoon", "Tools/salt", "Food/salt", "Tools/fork"},
		"[أرز] [ولحم] [بالبَصَل] وفلفل":                         {"أرز", "لحم", "بصل", "فل"},
		"[אורז] [והבצל]":                                        {"אורז", "בצל"},
		"用[牛肉]和[肉]做的[rice]饭":                                    {"肉", "牛肉", "rice"},
		"ใส่[กุ้ง]และ[พริก]":                                    {"กุ้ง", "พริก", "กุ"},
		"양파와 [김치를] 파티":                                          {"김치", "파"},
		"नमकीन [नमक]":                                           {"नमक"},
	} {
		if got := bracketed(strings.NewReplacer("[", "", "]", "").Replace(want), wordings...); got != want {
			t.Errorf("%q: got %q, want %q", wordings, got, want)
		}
	}
}

func TestEveryItemOfAListIsLocatedOnceAndNoLetterIsCut(t *testing.T) {
	word := rapid.SampledFrom([]string{"red", "pepper", "peppers", "ﬁg", "İ", "بصل", "肉", "牛肉", "กุ้ง", "(", "e\u0301", "🌶️", "<b>"})
	item := rapid.Map(rapid.SliceOfN(word, 1, 3), func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfN(item, 0, 8).Draw(t, "items")
		written := rapid.String().Draw(t, "before") + "\nList: " + strings.Join(rapid.Permutation(items).Draw(t, "order"), ", ")
		places := match.Locate(written, lists.Map(items, func(item string) match.Sought { return match.Sought{Text: item, Heading: "List"} }))
		end, seen := 0, map[int]bool{}
		for _, place := range places {
			if found := written[place.Start:place.End]; place.Start < end || seen[place.Sought] || !utf8.ValidString(found) {
				t.Fatalf("%+v in %q", places, written)
			}
			end, seen[place.Sought] = place.End, true
		}
		if len(places) != len(items) {
			t.Fatalf("%d of %q were found in %q", len(places), items, written)
		}
	})
}

func TestLocatingGivesUpOnATextThatNearlyHasEachWordingEverywhere(t *testing.T) {
	var sought []match.Sought
	for n := range 200 {
		sought = append(sought, match.Sought{Text: strings.Repeat("a ", 240) + "z" + strconv.Itoa(n)})
	}
	written := "rice " + strings.Repeat("a ", 9_000)
	rice := match.Sought{Text: "rice"}
	if places := match.Locate(written, append(sought, rice)); len(places) > 0 {
		t.Errorf("it went on to find %v", places)
	}
	if places := match.Locate(written, []match.Sought{rice}); len(places) != 1 {
		t.Errorf("alone, rice has the places %v", places)
	}
}
