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

func TestAComparisonSaysWhatEachWordingStandsFor(t *testing.T) {
	before := &benchmark.Benchmark{StandsFor: map[string]map[string][]string{"food": {"a": {"x"}, "b": {"x"}, "c": {"x"}}}}
	after := &benchmark.Benchmark{StandsFor: map[string]map[string][]string{"food": {"b": {"y"}, "c": {"x"}}, "ware": {"d": {"x", "y"}}}}
	want := []string{
		`"a" (Food) no longer stands for "x"`, `"b" (Food) now stands for "y" in place of "x"`, `"d" (Ware) now stands for "x" and "y"`,
	}
	if got := diff.Compare(before, after); len(got) != 1 || got[0].Part != "stands_for" || !slices.Equal(got[0].What, want) {
		t.Error(got)
	}
}
