package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestACitedLinkKeepsItsFigures(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	first := trees(t, alder)
	first.Benchmark.Citation = "Ash and Elm. Made-up Trees. arXiv:2511.00000."
	site.Add(t, first)
	cite := func(page string) *webtest.Response {
		return site.Get(t, site.Get(t, page).Page().Find(`.board-facts a:contains("Cite")`).AttrOr("href", "/none"))
	}
	ofBoard, ofEntry, entry := cite("/benchmarks/trees/gap?category=food"), cite("/entries/{trees}"), site.Leaderboard(t, "trees", "").Rows[0].Entry
	first.Runs = trees(t, cedar).Runs
	site.Add(t, first)

	for page, path := range map[*webtest.Response]string{ofBoard: "/benchmarks/trees?category=food&at=1", ofEntry: "/entries/" + entry + "?at=1"} {
		if got := page.Texts("#permanent-link"); !slices.Equal(got, list{site.URL + path}) {
			t.Errorf("%s offers %q", page.Path, got)
		}
		if bibtex := page.Texts("#bibtex")[0]; !strings.HasPrefix(bibtex, "@misc{trees, author = {{Ash} and {Elm}}") || !strings.Contains(bibtex, `\url{`+site.URL+path+"}") {
			t.Errorf("%s offers %s", page.Path, bibtex)
		}
		site.Check(t, scenario{Path: path, Says: list{alder}, Omits: list{cedar}})
	}
	site.Check(t, scenario{Path: "/benchmarks/trees/cite?at=9", Status: http.StatusNotFound, Says: list{"1 to 2"}})
}
