package web_test

import (
	"fmt"
	"slices"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestAwkwardPromptIDsLeadToTheirPages(t *testing.T) {
	t.Parallel()
	ids := list{"a/b", "a/../b", "..", ".", "-", "/a", "a/", "a//b", "100%", "a%2Fb", "%2e%2e", "why?", "a#b", "a b+c", `a\b`, "mămăligă", "ă/%", "寿司/1", "a;b"}
	b := &benchmark.Benchmark{Format: benchmark.Format, ID: "ids", Version: "1", Title: "Made up", Modality: "text", Method: "ratings", Dimensions: []benchmark.Dimension{{ID: "fit"}}}
	run := benchmark.Run{Details: benchmark.Details{Model: alder}}
	for _, id := range ids {
		prompt := benchmark.Prompt{ID: id, Country: "NG", Text: "Prompt " + id}
		sample := sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{{Scores: map[string]float64{"fit": 0}, Tags: list{"blurred"}}}})
		sample.ID = id
		b.Prompts, run.Samples = append(b.Prompts, prompt), append(run.Samples, sample)
	}
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, benchmark.Bundle{Benchmark: b, Runs: []benchmark.Run{run}})
	const names = "main table a.name"
	prompts := site.Get(t, "/benchmarks/ids/prompts")
	if len(prompts.Texts(names)) != len(ids) {
		t.Fatalf("the list has %q", prompts.Texts(names))
	}
	for i, name := range prompts.Page().Find(names).EachIter() {
		prompt := site.Get(t, name.AttrOr("href", ""))
		for _, page := range []*webtest.Response{prompt, site.Get(t, href(t, prompt, ".samples a")), site.Get(t, href(t, prompt, `a:contains("Link to cite")`))} {
			if heading := page.Texts("h1")[0]; heading != prompts.Texts(names)[i] {
				t.Errorf("%s shows %q, want %q", page.Path, heading, name.Text())
			}
		}
		if failures := site.Get(t, href(t, prompt, `a:contains("All failures")`)); !slices.Equal(failures.Texts(".lede a"), list{prompts.Texts(names)[i]}) {
			t.Errorf("%s is about %q", failures.Path, failures.Texts(".lede a"))
		}
	}
	t.Run("as a browser resolves them", func(t *testing.T) {
		browser := webtest.OpenBrowser(t)
		browser.Load(t, site.URL+prompts.Path)
		for _, pair := range webtest.Evaluate[[][2]string](t, browser, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((a) => [a.innerText, a.pathname + a.search])`, names)) {
			if heading := site.Get(t, pair[1]).Texts("h1")[0]; heading != pair[0] {
				t.Errorf("%q leads to %q", pair[0], heading)
			}
		}
	})
}
