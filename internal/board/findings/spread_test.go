package findings_test

import (
	"slices"
	"testing"
)

func TestSimilarFindsOtherWordingsOfTheSameThing(t *testing.T) {
	t.Parallel()
	_, index := kitchen(t, func(_ string, n int) []string {
		return []string{"tomatoes", "tomato", "fresh tomatoes", "tomatos", "potatoes", "tomatillo", "🍅"}[:max(1, 7-n)]
	})
	for wording, want := range map[string][]string{"Tomatoes": {"tomato", "fresh tomatoes", "tomatos"}, "🍅": nil} {
		finding, err := index.Find("", "", wording)
		if err != nil {
			t.Fatal(err)
		}
		if got := texts(index.Similar(finding, 10)); !slices.Equal(got, want) {
			t.Errorf("like %q: %q, want %q", wording, got, want)
		}
	}
	if _, err := index.Find("missing", "", "tomato"); err == nil {
		t.Error("a hallucination was found as missing")
	}
}
