package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

var demoPages = []browsed{
	{path: "/"},
	{path: "/benchmarks/demo-activities", charts: 2, filters: true},
	{path: "/benchmarks/demo-activities/countries", charts: 1, filters: true},
	{path: "/benchmarks/demo-activities/gap", charts: 1, filters: true},
	{path: "/benchmarks/demo-activities/method"},
	{path: "/entries/{demo-activities}", filters: true},
	{path: "/benchmarks/demo-facets", charts: 1},
	{path: "/benchmarks/demo-facets/countries?metric=error", charts: 1},
	{path: "/benchmarks/cultivate", charts: 1},
	{path: "/benchmarks/culturescore"},
	{path: "/entries/{cultivate}"},
	{path: "/models/tindlewick-3"},
	{path: "/countries"},
	{path: "/changes"},
	{path: "/api"},
	{path: "/benchmarks/cultivate/cite"},
	{path: "/entries/{hostile}/cite"},
	{path: "/countries/NG"},
	{path: "/benchmarks/hostile", charts: 2},
	{path: "/entries/{hostile}"},
	{path: "/benchmarks/demo-activities/metrics", charts: 1, filters: true},
	{path: "/benchmarks/demo-facets/facets", filters: true},
	{path: "/benchmarks/demo-videos/validity", charts: 1},
	{path: "/benchmarks/demo-expectations/validity", charts: 1},
	{path: "/benchmarks/demo-facets/validity", charts: 1},
	{path: "/benchmarks/demo-activities/failures?limit=50", filters: true}, // long enough to reach what only some models have
	{path: "/benchmarks/demo-expectations/failures?limit=10&sort=distinctive&q=e"},
	{path: "/benchmarks/demo-expectations/finding?descriptor=implicit", filters: true},
	{path: "/benchmarks/demo-expectations/comments?limit=10"},
	{path: "/benchmarks/demo-activities/prompts?limit=10"},
	{path: "/benchmarks/demo-activities/compare"},
	{path: "/benchmarks/hostile/failures?limit=10"},
	{path: "/benchmarks/hostile/prompts/FR5"},
	{path: "/benchmarks/hostile/compare"},
	{path: "/entries/{hostile}/sample?prompt=FR5"},
	{path: "/benchmarks/cultivate?metric=beauty", status: http.StatusBadRequest},
}

var dishesPages = []browsed{
	{path: "/benchmarks/dishes-images", charts: 2},
	{path: "/benchmarks/dishes-images/gap", charts: 1},
	{path: "/entries/{dishes-images}"},
	{path: "/benchmarks/dishes-text", charts: 1},
	{path: "/benchmarks/dishes-text/countries", charts: 1},
	{path: "/benchmarks/dishes-text/finding?descriptor=cumin&country=DZ"},
}

func TestDemoPagesInABrowser(t *testing.T) {
	t.Parallel()
	browser, site := webtest.OpenBrowser(t), webtest.Demo(t)
	site.Add(t, hostile(t))
	browse(t, browser, site, slices.Concat(demoPages, samplePages(t, site)))
}

// samplePages lists a sample's page for each method, and one prompt's.
func samplePages(t *testing.T, site *webtest.Site) (pages []browsed) {
	for i, id := range (list{"demo-activities", "demo-videos", "demo-expectations", "demo-facets"}) {
		prompt := site.Get(t, "/api/v1/benchmarks/"+id+"/prompts.csv").Records()[0]["prompt"]
		if pages = append(pages, browsed{path: "/entries/{" + id + "}/sample?prompt=" + url.QueryEscape(prompt)}); i == 0 {
			pages = append(pages, browsed{path: "/benchmarks/" + id + "/prompts/" + prompt})
		}
	}
	return pages
}

func TestDishesPagesInABrowser(t *testing.T) {
	t.Parallel()
	dishes := webtest.Dishes(t)
	browser, site := webtest.OpenBrowser(t), webtest.Start(t, storetest.SQLite(t))
	site.Add(t, dishes...)
	browse(t, browser, site, dishesPages)
}

func TestTheLongBoardAndItsInputsInABrowser(t *testing.T) {
	t.Parallel()
	bundles := webtest.OpenData(t, "worldcuisines")
	browser, site := webtest.OpenBrowser(t), webtest.Start(t, storetest.SQLite(t))
	site.Add(t, bundles...)
	browse(t, browser, site, []browsed{
		{path: "/benchmarks/worldcuisines", charts: 1},
		{path: "/benchmarks/worldcuisines/gallery"},
		{path: "/benchmarks/worldcuisines/prompts/" + bundles[0].Benchmark.Prompts[0].ID},
	})
}

func TestSearchingAndSortingWithoutJavaScript(t *testing.T) {
	t.Parallel()
	browser, site := webtest.OpenBrowser(t), webtest.Start(t, storetest.SQLite(t))
	site.Add(t, trees(t, alder, birch, cedar))
	browser.AllowScripts(t, false)

	browser.Load(t, site.URL)
	browser.Follow(t, chromedp.SendKeys(chromedp.CSS("#find-country"), "Nigeria"), chromedp.Click(chromedp.CSS(`form.find [type="submit"]`)))
	if reached := webtest.Run(t, browser, chromedp.Location()); !strings.HasSuffix(reached, "/countries/NG") {
		t.Errorf("the search led to %s", reached)
	}

	browser.Load(t, site.URL+"/benchmarks/trees")
	for _, want := range []list{{alder, birch, cedar}, {cedar, birch, alder}} {
		browser.Follow(t, chromedp.Click(chromedp.CSS("table.standings thead .model a")))
		if got := webtest.Evaluate[list](t, browser, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.innerText)`, rowNames)); !slices.Equal(got, want) {
			t.Errorf("a click on the column gave %q, want %q", got, want)
		}
	}
}
