package web_test

import (
	"testing"

	"cultureboard/internal/store/storetest"
)

func TestModelsWhoseNumbersArePartedOtherwiseHaveTheirOwnPages(t *testing.T) {
	t.Parallel()
	site := withoutPapers(t, storetest.SQLite(t))
	add := func(benchmarkID, model string) {
		bundle := trees(t, alder)
		bundle.Benchmark.ID, bundle.Runs[0].Details.Model = benchmarkID, model
		site.Add(t, bundle)
	}
	const first, second = "Alder2-1-7B", "Alder-21-7B"
	add("woods", first)
	for _, address := range []string{"alder2-1-7b", "alder-21-7b", "Alder217B"} {
		expectTexts(t, site.Get(t, "/models/"+address), "h1", first)
	}
	add("groves", second)
	add("woods", second)
	for address, model := range map[string]string{"alder2-1-7b": first, "alder_2_1_7b": first, "alder-21-7b": second, "Alder217B": first} {
		expectTexts(t, site.Get(t, "/models/"+address), "h1", model)
	}
	site.Check(t, scenario{Path: "/api/v1/models/alder-21-7b/scores", Type: "application/json", Says: list{second}, Omits: list{first}})
	expectTexts(t, site.Get(t, "/models"), ".name", second, first)
	expectTexts(t, site.Get(t, "/models?q=alder217"), ".name", second, first)
}
