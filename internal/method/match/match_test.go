package match_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

func similarityOf(m match.Matcher, a, b string) float64 {
	return m.Compare([]string{a}, []string{b})[0]
}

func builtInMatchers() map[string]func() match.Matcher {
	return map[string]func() match.Matcher{"exact": match.NewExact, "lexical": match.NewLexical}
}

// wordings draws texts that often share words, and sometimes any text or bytes at all.
func wordings() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		"oil ", "Oils ", "palm ", "egg", "jalapeño ", "the ", "no ", "optional", "दाल ", "寿司", "的", "の", "ー", "ต้ม", "ម្ជូ", "င်", "ـ", "سُ", "\u200b", "2", "'s", "(", ")", "[", ", ", ".", "🍅", "\u0301",
	})
	return rapid.OneOf(
		rapid.Map(rapid.SliceOfN(pieces, 0, 8), func(drawn []string) string { return strings.Join(drawn, "") }),
		rapid.String(),
		rapid.Map(rapid.SliceOf(rapid.Byte()), func(drawn []byte) string { return string(drawn) }),
	)
}

func TestExactIgnoresOnlyCaseWidthAndSpacing(t *testing.T) {
	got := match.NewExact().Compare(
		[]string{"Dining  table", "ẹ̀bà"},
		[]string{" ｄining TABLE", "dining tables", "eba", "E\u0323\u0300ba\u0300"},
	)
	if want := []float64{1, 0, 0, 0, 0, 0, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLexicalSimilarity(t *testing.T) {
	oneOfTwo := 1 / math.Sqrt2
	for _, c := range []struct {
		why, a, b string
		want      float64
	}{
		{"plural and case", "almond", "Almonds", 1},
		{"word order", "rice, fried", "frying the rice", 1},
		{"repeated word", "moi moi", "moi", 1},
		{"half in common", "palm oil", "olive oil", 0.5},
		{"part of a word", "egg", "eggplant", 0},
		{"one word of two", "milk", "coconut milk", oneOfTwo},
		{"one word of three", "milk", "sweet coconut milk", 1 / math.Sqrt(3)},
		{"no synonyms", "aubergine", "eggplant", 0},

		{"accent", "jalapeño", "jalapeno", 1},
		{"stacked accents", "ẹ̀bà", "eba", 1},
		{"letters with strokes", "smørrebrød gołąbki đậu KISIR", "smorrebrod golabki dau kısır", 1},
		{"Devanagari vowels", "दाल", "दिल", 0},
		{"Devanagari words stay whole", "दाल", "दाल चावल", oneOfTwo},
		{"Thai tones", "ข้าว", "ขาว", 0},
		{"Japanese voicing", "パン", "バン", 0},
		{"Cyrillic short i", "мой", "мои", 0},
		{"Cyrillic case", "БОРЩ!", "борщ", 1},
		{"Persian non-joiner", "سیب\u200cزمینی", "سیبزمینی", 1},

		{"hyphen", "hand-washing bowl", "bowl for washing hands", 1},
		{"possessive", "bird’s eye", "birds' eyes", 1},
		{"possessive of a word in s", "hostess's apron", "hostess apron", 1},
		{"apostrophe in a word", "za'atar", "zaatar", 1},
		{"abbreviation", "fish, e.g. carp etc.", "carp fish", 1},

		{"outside the brackets", "chili (bird's eye)", "chili", 1},
		{"inside the brackets", "clarified butter (ghee)", "ghee", 1},
		{"across the brackets", "chili (bird's eye)", "bird's eye chili", 1},
		{"around the brackets", "zobo (dried hibiscus) sepals", "zobo sepal", 1},
		{"remark against remark", "ねぎ（green onions）", "cebollín [green onion]", 1},
		{"second remark", "maize (corn) (mielies)", "mielies", 1},
		{"nested remark", "spice mix (African pepper (pebe) seeds)", "pebe", 1},
		{"around a nested remark", "spice mix (African pepper (pebe) seeds)", "African pepper seeds", 1},
		{"unclosed bracket", "smoked fish (dried cod", "dried cod", 1},
		{"unopened bracket", "dried) cod", "dried cod", 1},
		{"optional names nothing", "salt (optional)", "sugar (optional)", 0},
		{"optional is dropped", "optional sea salt", "sea salt", 1},
		{"a number names nothing", "eggs (2)", "onions (2)", 0.5},
		{"a plural ending names nothing", "egg(s)", "onion(s)", 0},

		{"no counts as a word", "no shoes indoors", "shoes", 1 / math.Sqrt(3)},
		{"without counts as a word", "tea without milk", "tea with milk", 2 / math.Sqrt(6)},
		{"places count as words", "under the table", "behind the table", 0.5},

		{"equal stop words", "Of the", "of  the", 1},
		{"other stop words", "the", "of", 0},
		{"a lone stop word", "the", "the table", 0},
		{"equal punctuation", "???", " ??? ", 1},
		{"other punctuation", "???", "-", 0},
		{"other emoji", "🌶️", "🍽️", 0},
	} {
		if got := similarityOf(match.NewLexical(), c.a, c.b); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s: %q against %q = %v, want %v", c.why, c.a, c.b, got, c.want)
		}
	}
}

func TestLexicalPrepareStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := match.NewLexical().Prepare(ctx, []string{"rice"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStems(t *testing.T) {
	for text, want := range map[string][]string{
		"Tomatoes and a tomato (Chopped)": {"chop", "tomato"},
		"no jalapeños":                    {"jalapeno", "no"},
		"김치 パン":                           {"パン", "김치"},
		"thé":                             {"the"},
		"?!":                              nil,
	} {
		if got := match.Stems(text); !slices.Equal(got, want) {
			t.Errorf("Stems(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSimilarityIsSymmetricBoundedAndOneForEqualText(t *testing.T) {
	for name, newMatcher := range builtInMatchers() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			m, a, b := newMatcher(), wordings().Draw(t, "a"), wordings().Draw(t, "b")
			if ab, ba := similarityOf(m, a, b), similarityOf(m, b, a); ab != ba || ab < 0 || ab > 1 {
				t.Fatalf("got %v one way and %v the other", ab, ba)
			}
			if got := similarityOf(m, a, " "+a+"\t"); got != 1 {
				t.Fatalf("%q against itself = %v", text.Fold(a), got)
			}
		}))
	}
}

func TestCompareIsRowMajorWhateverWasSeenBefore(t *testing.T) {
	for name, newMatcher := range builtInMatchers() {
		m := newMatcher()
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			references := rapid.SliceOfN(wordings(), 0, 5).Draw(t, "references")
			descriptors := rapid.SliceOfN(wordings(), 0, 5).Draw(t, "descriptors")
			var want []float64
			for _, reference := range references {
				for _, descriptor := range descriptors {
					want = append(want, similarityOf(newMatcher(), reference, descriptor))
				}
			}
			if got := m.Compare(references, descriptors); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}))
	}
}

func TestLexicalIsTheCosineOfTheStems(t *testing.T) {
	// Far more stems than a mask has bits, so that unrelated stems share one.
	unbracketed := rapid.StringMatching(`([b-f][aeiou][b-f](s|ing)? ){1,30}`)
	m := match.NewLexical()
	rapid.Check(t, func(t *rapid.T) {
		a, b := unbracketed.Draw(t, "a"), unbracketed.Draw(t, "b")
		x, y := match.Stems(a), match.Stems(b)
		shared := len(x) + len(y) - len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(x, y)))))
		if got, want := similarityOf(m, a, b), float64(shared)/math.Sqrt(float64(len(x)*len(y))); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
		reordered := "(" + strings.Join(rapid.Permutation(strings.Fields(a)).Draw(t, "words"), ") (")
		if got := similarityOf(m, a, reordered); got != 1 {
			t.Fatalf("the same stems gave %v", got)
		}
	})
}
