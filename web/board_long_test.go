package web_test

import (
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/lists"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestALongBoardOfFacetsIsPagedAndItsTablesStayWhole(t *testing.T) {
	const entries, board = 27, "/benchmarks/synthetic"
	b := synthetic.BenchmarkOf("facets")
	b.SetPrompts(slices.Values(lists.Filter(b.Prompts, func(p benchmark.Prompt) bool {
		return slices.Contains(list{"FR", "KE", "NG"}, p.Country) && p.Category < "f"
	})))
	bundle := benchmark.Bundle{Benchmark: b}
	for _, options := range synthetic.Crowd("facets", entries) {
		options.Vocabulary = 20_000
		run, err := synthetic.Run(b, options)
		if err != nil {
			t.Fatal(err)
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, bundle)
	site.Check(t,
		scenario{Path: board + "/validity", Says: list{"Entries 1–25 of 27", "Most alike", "all 26 others"}},
		scenario{Path: board + "/validity?page=2", Says: list{"Entries 26–27 of 27", "Most alike", "cultural distance"}},
		scenario{Path: board + "/validity?page=3", Says: list{"past the end"}, Omits: list{"Most alike"}},
		scenario{Path: board + "/validity?q=synthetic+07", Says: list{"1 entry with", "Synthetic 07"}},
		scenario{Path: board + "/facets?page=3", Says: list{"Entries 21–27 of 27", "Over-told", "Country by country"}},
		scenario{Path: board + "/facets?q=nobody", Says: list{"No model or organisation", "Country by country"}, Omits: list{"Over-told"}},
	)
	heading := func(path string) string { return site.Get(t, path).Texts("h1")[0] }
	if first, last := heading(board+"/facets"), heading(board+"/facets?page=3"); first != last {
		t.Errorf("the heading is %q on the first page and %q on the last", first, last)
	}
	table := string(site.Get(t, "/api/v1"+board+"/validity.csv").Body)
	if got, want := strings.Count(table, "\nshared_errors,"), entries*(entries-1)/2; got != want {
		t.Errorf("%d pairs, want %d", got, want)
	}
}
