package match_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/method/match"
)

func TestAFinderFindsWhatComparingEachPairDoes(t *testing.T) {
	words := strings.Fields("onion Onions red oil palm leaf leaves of ( ) (optional) 2 🍅 café cafe 米饭 炒米饭 米 ข้าวผัด ข้าว الأرز أرز")
	phrases := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 1, 5), func(some []string) string { return strings.Join(some, " ") })
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(phrases, 0, 30).Draw(t, "texts")
		threshold := rapid.SampledFrom([]float64{0.3, 0.5, 0.7, 1}).Draw(t, "threshold")
		lexical, exact := match.NewLexicalFinder(texts, threshold), match.NewExactFinder(texts)
		for _, given := range rapid.SliceOfN(phrases, 1, 5).Draw(t, "given") {
			check := func(finder match.Finder, matcher match.Matcher) {
				var want []int
				for at, similarity := range matcher.Compare([]string{given}, texts) {
					if similarity >= threshold {
						want = append(want, at)
					}
				}
				if got := finder.Matching(given); !slices.Equal(got, want) {
					t.Fatalf("%q matches %v, want %v", given, got, want)
				}
			}
			check(lexical, match.NewLexical())
			check(exact, match.NewExact())
		}
	})
}

func TestAKeyFinderFindsTheSameStemsOnly(t *testing.T) {
	finder := match.NewKeyFinder([]string{"Onions", "red onion", "onion (optional)"})
	if got := finder.Matching("onion"); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("onion matches %v", got)
	}
}
