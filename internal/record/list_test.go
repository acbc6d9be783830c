package record_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
)

func cell(content string) *record.Value {
	return record.NewRow(1, []string{"tags"}, []string{content}, &benchmark.Problems{}).Field("tags")
}

func TestAListInACellIsTakenApart(t *testing.T) {
	for content, want := range map[string]string{
		`a|b`: "a+b", `a; b`: "a+b", "a\nb": "a+b", `a，b`: "a+b", `[a, b]`: "a+b", `{a,b}`: "a+b", `('a',)`: "a", `{'a', 'b'}`: "a+b",
		`c("a", "b")`: "a+b", `array(['a', 'b'], dtype='<U1')`: "a+b", `[np.str_('a'), np.str_('b')]`: "a+b", "['a'\n 'b']": "a+b",
		`['a', None, nan]`: "a", `['it\'s', "l'été", '\xe9']`: "it's+l'été+é", `{"choices": ["a"]}`: "a",
		`[]`: "", `character(0)`: "", `set()`: "", `a (b)`: "a (b)", `(a)`: "(a)", `['a', 'b`: "['a', 'b",
	} {
		if got := strings.Join(cell(content).AsNames(record.Choices{}).Labels(9, 99), "+"); got != want {
			t.Errorf("%s gave %s", content, got)
		}
	}
}

func TestAnyTextsSurviveBeingPrintedAsAList(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune(`ab,;|'"\[]{}()é字`)), 1, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(word, 0, 5).Draw(t, "texts")
		asJSON, _ := json.Marshal(append([]string{}, want...))
		quoted := lists.Map(want, func(text string) string { return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'" })
		for _, printed := range []string{string(asJSON), "[" + strings.Join(quoted, ", ") + "]", "[" + strings.Join(quoted, " ") + "]"} {
			if got := lists.Map(cell(printed).AsTexts().Items(), (*record.Value).Raw); !slices.Equal(got, want) {
				t.Fatalf("%s gave %q", printed, got)
			}
		}
	})
}
