package diff_test

import (
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/benchmark/diff"
)

func TestDifferencesNamesWhatChanged(t *testing.T) {
	before := &benchmark.Benchmark{Title: "One", Caveats: []string{}, Prompts: []benchmark.Prompt{{ID: "a"}, {ID: "b"}}}
	after := &benchmark.Benchmark{Title: "Two", Countries: map[string]benchmark.Country{"NG": {}}, Prompts: []benchmark.Prompt{{ID: "a"}, {ID: "b", Text: "B"}}}
	want := []string{`title (changed from "One" to "Two")`, "country NG (added)", `prompt "b" (text changed from "" to "B")`}
	if got := diff.Differences(before, after); !slices.Equal(got, want) {
		t.Error(got)
	}
}
