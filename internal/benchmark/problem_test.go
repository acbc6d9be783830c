package benchmark_test

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
)

func TestAFewValuesAreListedApartAndManyOnce(t *testing.T) {
	problems := &benchmark.Problems{}
	for line, id := range []string{"a", "b", "a", "c"} {
		problems.Addf(line+1, "prompt", "unknown prompt %q", id)
	}
	if len(problems.List) != 3 || problems.List[0].Repeats() != "2 like this, on lines 1 and 3" {
		t.Error(problems)
	}
	problems.Addf(9, "prompt", "unknown prompt %q", "d")
	if len(problems.List) != 1 || problems.List[0].Repeats() != "5 like this, on lines 1, 2, 3, 4 and 9" {
		t.Error(problems)
	}
}

func TestASuggestionStandsOnlyBesideItsOwnValue(t *testing.T) {
	problems := &benchmark.Problems{}
	for i := range 13 {
		if len(problems.List) != i || i > 0 && problems.List[0].Nearest != "p0" {
			t.Fatal(problems)
		}
		id := "p" + strconv.Itoa(i)
		problems.Add(benchmark.Problem{Line: i + 1, Cause: "unknown prompt " + strconv.Quote(id+"x"), Nearest: id})
	}
	if len(problems.List) != 1 || problems.List[0].Nearest != "" {
		t.Error(problems)
	}
}

func TestOnlyTheFirstHundredCausesAreListed(t *testing.T) {
	problems, all := &benchmark.Problems{}, &benchmark.Problems{}
	for i := range 130 {
		problems.Addf(i, strings.Repeat("a", i), "is required")
	}
	all.Include(problems)
	if all.Count != 130 || len(all.List) != 100 || !strings.HasSuffix(all.Error(), "and 30 more") {
		t.Error(all)
	}
}

func TestMergingLosesNoProblem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		problems, all := &benchmark.Problems{}, &benchmark.Problems{}
		values := rapid.SliceOf(rapid.IntRange(0, 20)).Draw(t, "values")
		for _, value := range values {
			problems.Addf(rapid.IntRange(0, 9).Draw(t, "line"), []string{"a", "b"}[value%2], "%d is wrong", value)
			if value == 0 {
				_ = problems.Err() // it sorts the list, and more may follow
			}
		}
		all.Include(problems)
		if all.Count != len(values) || all.Unlisted() != 0 || len(all.List) > 6 {
			t.Fatal(all)
		}
	})
}

func TestManyPlainProblemsHideNoSuggestion(t *testing.T) {
	problems := &benchmark.Problems{}
	problems.Add(benchmark.Problem{Line: 1, Cause: `unknown prompt "weding"`, Nearest: "wedding"})
	for i := range 5 {
		problems.Addf(i+2, "", "unknown prompt %q", "zz"+strconv.Itoa(i))
	}
	if len(problems.List) != 2 || problems.List[0].Nearest != "wedding" || problems.List[1].Count != 5 {
		t.Error(problems)
	}
}
