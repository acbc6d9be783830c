package web_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const cellar, cellarAPI = "/benchmarks/cellar", "/api/v1/benchmarks/cellar"

// cellarBundle has several wordings of one thing, a staple (salt), words that only one model uses, and Namibia.
func cellarBundle(t *testing.T) benchmark.Bundle {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(words ...string) (picked list) {
		for _, at := range random.Perm(len(words))[:3] {
			picked = append(picked, words[at])
		}
		return picked
	}
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "cellar", Version: "1", Title: "Cellar (made up)", Modality: "text", Method: "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "food"}, {ID: "tools"}}, Protocol: benchmark.Protocol{Matcher: "lexical"},
	}
	for _, country := range (list{"FR", "GH", "JP", "NA", "NG"}) {
		for n := range 10 {
			b.Prompts = append(b.Prompts, benchmark.Prompt{
				ID: fmt.Sprint(country, n), Country: country, Category: list{"lunch", "snack"}[n%2], Text: "A made-up dish",
				References: map[string][]string{
					"food": some("salt", "sea salt", "rice", "yam", "leek"+country, "onion"+strings.Repeat("x", n)), "tools": {"spoon"},
				},
			})
		}
	}
	bundle := benchmark.Bundle{Benchmark: b}
	for m, model := range (list{alder, birch}) {
		run := benchmark.Run{Details: benchmark.Details{Model: model}}
		for _, prompt := range b.Prompts {
			for n := range 2 + m {
				sample := sampleOf(t, prompt, descriptors.Evidence{Descriptors: map[string][]string{
					"food":  some("salt", "cube", "Cubes", "cube (optional)", "фасоль", "pepper"+prompt.Country, list{"lard", "ghee"}[m]),
					"tools": some("spoon", "spoons", "fork", "forks", "cube"),
				}})
				sample.ID = strconv.Itoa(n)
				run.Samples = append(run.Samples, sample)
			}
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	return bundle
}

func TestTheFindingsFileCountsUpToTheFailures(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, cellarBundle(t), commentedTrees(t))
	for _, page := range (list{
		cellar + "/failures", cellar + "/failures?at=1", cellar + "/failures?wordings=exact", cellar + "/failures?staples=show&q=CUBES",
		cellar + "/failures?region=western-africa&kind=hallucinated&shared=all", cellar + "/failures?group=north&category=snack",
		cellar + "/failures?country=FR,NA&dimension=tools&entry={cellar}", cellar + "/failures?prompt=NG3",
		"/benchmarks/trees/failures?country=NG",
	}) {
		shown := site.Get(t, page)
		failures := site.Get(t, downloadsOn(shown)["CSV"]).Records()
		links := shown.Page().Find(`.downloads a[href*="findings.csv"]`)
		if hasOtherSide := failures[0]["against"] != ""; hasOtherSide != (links.Length() == 2) || links.Length() == 0 {
			t.Fatalf("%s has %d links to the file", page, links.Length())
		}
		for n, link := range links.EachIter() {
			expectSameCounts(t, site.Get(t, link.AttrOr("href", "")), failures, n == 1)
		}
	}
}

// expectSameCounts counts a file of findings as a reader would, and holds it to the table of failures.
func expectSameCounts(t *testing.T, file *webtest.Response, failures []map[string]string, withAgainst bool) {
	t.Helper()
	keyOf := func(row map[string]string) string {
		return row["kind"] + "/" + row["dimension"] + "/" + row["descriptor"]
	}
	listed, want, got := map[string]map[string]string{}, map[string]string{}, map[string]int{}
	for _, row := range failures {
		listed[keyOf(row)], want["here "+keyOf(row)] = row, row["samples"]
		if withAgainst && row["against_samples"] != "0" {
			want[row["against"]+" "+keyOf(row)] = row["against_samples"]
		}
	}
	for _, row := range file.Records() {
		got[row["side"]+" "+keyOf(row)]++
		failure := listed[keyOf(row)]
		chances, entryChances := failure["against_chances"], row["entry_chances"]
		if row["side"] == "here" {
			chances, entryChances = failure["chances"], cmp.Or(failure["entry_chances."+row["entry"]], "none")
		}
		if row["chances"] != chances || row["entry_chances"] != entryChances || row["against_chances"] != failure["against_chances"] ||
			row["staple"] != failure["staple"] {
			t.Fatalf("%s has %v, and the table %v", file.Path, row, failure)
		}
	}
	for key, count := range got {
		if strconv.Itoa(count) != want[key] {
			t.Errorf("%s has %d rows of %s, want %q", file.Path, count, key, want[key])
		}
	}
	if len(got) != len(want) {
		t.Errorf("%s has %v, want %v", file.Path, got, want)
	}
}

func TestAFindingsPageGivesItsSamplesAsAFile(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, cellarBundle(t))
	for descriptor, wordings := range map[string]int{"Cubes": 3, "salt": 1} {
		page := site.Get(t, cellar+"/finding?country=NA&kind=hallucinated&dimension=food&descriptor="+descriptor)
		rows, seen := site.Get(t, href(t, page, `a[href*="findings.csv"]`)).Records(), map[string]bool{}
		for _, row := range rows {
			seen[row["wording"]] = true
		}
		if len(seen) != wordings || rows[0]["country_name"] != "Namibia" {
			t.Fatalf("%s has the wordings %v in %v", descriptor, seen, rows)
		}
		page.Expect(http.StatusOK, fmt.Sprintf("in %d of %s samples", len(rows), rows[0]["chances"]))
	}
	site.Check(t,
		scenario{Path: cellarAPI + "/findings.csv?descriptor=none", Status: http.StatusNotFound, Type: webtest.Problem},
		scenario{Path: cellarAPI + "/findings.csv?against=north", Status: http.StatusBadRequest, Type: webtest.Problem, Says: list{"include"}},
		scenario{Path: cellarAPI + "/findings.csv?q=nothing", Type: webtest.CSV, Says: list{"descriptor"}, Omits: list{alder}},
	)
}
