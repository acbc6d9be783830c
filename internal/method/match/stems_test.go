package match_test

import (
	"strings"
	"testing"
	"unicode"

	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

func TestSpellingsOfOneWordShareAKeyAndMatch(t *testing.T) {
	for _, pair := range [][2]string{
		{"bay leaves", "Bay leaf"}, {"knives", "knife"}, {"headscarves", "headscarf"}, {"women's", "woman"}, {"geese", "goose"},
		{"cassava leave", "cassava leaves"},
		{"חַלָּה", "חלה"}, {"שַׁבָּת", "שבת"}, {"ܠܰܚܡܳܐ", "ܠܚܡܐ"},
		{"چای", "چاي"}, {"کباب", "كباب"}, {"سُفره", "سفره"}, {"أرز", "ارز"}, {"إبريق", "ابريق"}, {"آش", "اش"},
		{"شـــاي", "شاي"}, {"قهوة", "قهوه"}, {"حلوى", "حلوي"}, {"خانۀ", "خانه"}, {"كُسْكُسٌ", "كسكس"},
	} {
		if got := similarityOf(match.NewLexical(), pair[0], pair[1]); got != 1 || match.Key(pair[0]) != match.Key(pair[1]) {
			t.Errorf("%q: similarity %v, keys %q and %q", pair, got, match.Key(pair[0]), match.Key(pair[1]))
		}
	}
}

func TestWordsThatOnlyLookLikeVariantsStayApart(t *testing.T) {
	for _, pair := range [][2]string{
		{"ramen", "raman"}, {"olives", "olif"}, {"olives", "olife"}, {"slice", "louse"}, {"leaving", "leaf"}, {"گل", "کل"}, {"شیر", "سیر"}, {"牛奶", "奶牛"},
		{"दाल", "दिल"}, {"कल", "काल"}, {"பால்", "பல்"}, {"ข้าว", "ขาว"},
	} {
		if got := similarityOf(match.NewLexical(), pair[0], pair[1]); got != 0 || match.Key(pair[0]) == match.Key(pair[1]) {
			t.Errorf("%q: similarity %v, key %q", pair, got, match.Key(pair[0]))
		}
	}
}

func TestASearchIgnoresTheArabicVariantsThatTheMatcherIgnores(t *testing.T) {
	for r := rune(0x0600); r <= 0x06FF; r++ {
		word := "ب" + string(r) + "ت"
		if key := match.Key(word); !strings.Contains(key, " ") && !unicode.Is(unicode.Cf, r) && text.Plain(word) != key {
			t.Errorf("%U: the matcher reads %+q, and a search %+q", r, key, text.Plain(word))
		}
	}
}
