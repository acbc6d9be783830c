package lists_test

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/lists"
)

func TestLowestIsTheStartOfTheSortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, count := rapid.SliceOfN(rapid.IntRange(0, 30), 0, 200).Draw(t, "items"), rapid.IntRange(0, 12).Draw(t, "count")
		want := slices.Sorted(slices.Values(items))[:min(count, len(items))]
		if got := lists.Lowest(items, count, cmp.Compare); !slices.Equal(got, want) {
			t.Fatalf("%v, want %v", got, want)
		}
	})
}
