package text_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/text"
)

func TestTextsAndWords(t *testing.T) {
	for _, c := range [][2]string{
		{text.Fold(" Straße\u00a0 ＴＥＡ "), "strasse tea"},
		{text.Fold("Cafe\u0301"), "café"},
		{text.Plain("Côte d’Ivoire, Łódź"), "cote d'ivoire, lodz"},
		{text.Plain("\u05e9\u05c1\u05b8\u05dc\u05d5\u05b9\u05dd"), "\u05e9\u05dc\u05d5\u05dd"},
		{text.NameKey("Made_Up–Model 2.1"), "madeupmodel2.1"},
		{text.NameSlug("Made_Up  Model"), "made-up-model"},
		{fmt.Sprintf("%q", text.Distinct([]string{" Rug ", "", "RUG", "tea  pot"})), `["Rug" "tea pot"]`},
		{text.Humanise("time_of_day"), "Time of day"},
		{text.Number(-123456) + " " + text.Number(1000), "-123,456 1,000"},
		{text.Count(1, "entry") + ", " + text.Count(1200, "entry"), "1 entry, 1,200 entries"},
		{text.JoinSome([]string{"a", "b", "c"}, 3), "a, b and c"},
		{text.JoinSome([]string{"a", "b", "c"}, 2), "a, b and 1 more"},
		{text.Bytes(100) + ", " + text.Bytes(1000) + ", " + text.Bytes(1<<20), "100 bytes, 1,000 bytes, 1 MiB"},
		{text.Bytes(100_000_000) + ", " + text.Bytes(1500<<20), "95.3 MiB, 1.4 GiB"},
		{text.Quote("a\nb"), `"a\nb"`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCollapsingSpaceChangesNoComparison(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringOf(rapid.RuneFrom([]rune("aAßİ\u0301ＴÅ \t\u00a0\u3000-_"))).Draw(t, "text")
		if text.Fold(text.CollapseSpace(s)) != text.Fold(s) || text.Fold(text.Fold(s)) != text.Fold(s) {
			t.Fatalf("%q folds to %q", s, text.Fold(s))
		}
	})
}
