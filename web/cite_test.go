package web_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/lists"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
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

	for page, path := range map[*webtest.Response]string{ofBoard: "/benchmarks/trees/gap?category=food&at=1", ofEntry: "/entries/" + entry + "?at=1"} {
		if got := page.Texts("#permanent-link"); !slices.Equal(got, list{site.URL + path}) {
			t.Errorf("%s offers %q", page.Path, got)
		}
		if bibtex := page.Texts("#bibtex")[0]; !strings.HasPrefix(bibtex, "@misc{trees, author = {{Ash} and {Elm}}") || !strings.Contains(bibtex, `\url{`+site.URL+path+"}") {
			t.Errorf("%s offers %s", page.Path, bibtex)
		}
		site.Check(t, scenario{Path: path, Says: list{alder}, Omits: list{cedar}})
	}
	site.Check(t,
		scenario{Path: "/benchmarks/trees/cite?category=food&at=1", Says: list{site.URL + "/benchmarks/trees?category=food&at=1"}},
		scenario{Path: "/benchmarks/trees/cite?at=9", Status: http.StatusNotFound, Says: list{"1 to 2"}},
	)
}

// reference is the entry for the figures on a page of citations.
type reference struct{ key, title, url string }

var referenceFields = regexp.MustCompile(`@misc\{(cultureboard-[a-z0-9-]+),.* title = \{\{(.*)\}\}, year.*\\url\{([^}]*)\}`)

func referenceOn(t *testing.T, page *webtest.Response) reference {
	t.Helper()
	fields := referenceFields.FindStringSubmatch(page.Texts("#bibtex")[0])
	if fields == nil {
		t.Fatalf("%s offers %s", page.Path, page.Texts("#bibtex"))
	}
	return reference{fields[1], fields[2], fields[3]}
}

// referenceTo follows a page's own link to its citation.
func referenceTo(t *testing.T, site *webtest.Site, path string) reference {
	t.Helper()
	return referenceOn(t, site.Get(t, href(t, site.Get(t, path), `.board-facts a:contains("Cite")`)))
}

func TestEachViewHasACitationOfItsOwn(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, append(awkward(t, false), trees(t, alder, birch, cedar))...)
	rows := site.Leaderboard(t, "trees", "").Rows
	first, second, third := rows[0].Entry, rows[1].Entry, rows[2].Entry
	const board, words, fit = "/benchmarks/trees", "/benchmarks/awkward-descriptors", "Mean rating for “Fit”"
	const scene = " (“A made-up scene”)"
	const exact, merged = "wordings=exact&staples=show&", "wordings=merged&staples=hide&"
	keys := map[string]string{}
	// Each view's first spelling is its permanent address.
	for title, spellings := range map[string]list{
		"leaderboard: " + fit:                                    {board + "?", board + "?metric=score&dimension=fit", board + "?dimension=all&sort=rank&page=1&q=x", board + "?version=1"},
		"leaderboard: Mean rating for “Polish”":                  {board + "?metric=score&dimension=polish&", board + "?dimension=Polish"},
		"leaderboard: " + fit + " for Brazil and Nigeria":        {board + "?country=BR,NG&", board + "?country=nigeria&country=br"},
		"leaderboard: " + fit + "; only " + cedar:                {board + "?entry=" + first + "&"},
		"gap between North and South: " + fit:                    {board + "/gap?"},
		"figures by country: " + fit + " for the South":          {board + "/countries?group=south&"},
		"all metrics in the category “food”":                     {board + "/metrics?category=food&", board + "/metrics?category=FOOD&metric=miss"},
		"validity":                                               {board + "/validity?", board + "/validity?category=food"},
		"prompts: " + fit + "; search for “scene”":               {board + "/prompts?q=scene&", board + "/prompts?q=scene&sort=hardest"},
		"prompt NG-food-0" + scene + ": " + fit:                  {board + "/prompts/NG-food-0?", board + "/prompts/ng-FOOD-0", board + "/prompts/-?prompt=NG-food-0"},
		"prompt NG-food-1" + scene + ": " + fit:                  {board + "/prompts/NG-food-1?"},
		"comparison of " + cedar + " with " + alder + ": " + fit: {board + "/compare?a=" + first + "&b=" + second + "&", board + "/compare"},
		"comparison of " + cedar + " with " + birch + ": " + fit: {board + "/compare?a=" + first + "&b=" + third + "&"},
		"results of " + cedar + ": " + fit:                       {"/entries/" + first + "?"},
		"results of " + cedar + ": " + fit + " for Japan":        {"/entries/" + first + "?country=JP&"},
		"sample “0” from " + cedar + "; prompt NG-food-0" + scene: {
			"/entries/" + first + "/sample?prompt=NG-food-0&sample=0&", "/entries/" + first + "/sample?prompt=ng-food-0",
		},
		"failures": {words + "/failures?" + exact, words + "/failures?sort=count&at=1"},
		"failures; wordings merged; staples set aside":                {words + "/failures?" + merged, words + "/failures?sort=count"},
		"failures: Missing in “Fit” for Nigeria; in the order “rate”": {words + "/failures?dimension=fit&country=NG&kind=missing&" + exact + "sort=rate&"},
		`finding “snake\_case”: Hallucinated in “Fit”`: {
			words + "/finding?dimension=fit&kind=hallucinated&descriptor=snake_case&" + exact, words + "/finding?descriptor=SNAKE_case&at=1",
		},
		`finding “100\% rye \%2F”: Hallucinated in “Fit”`: {words + "/finding?dimension=fit&kind=hallucinated&descriptor=100%25+rye+%252F&" + exact},
	} {
		permanent := spellings[0] + "at=1"
		want := referenceTo(t, site, permanent)
		if _, got, _ := strings.Cut(want.title, ", "); got != title || want.url != site.URL+permanent {
			t.Errorf("%s is cited as %+v, want the title %s", permanent, want, title)
		}
		if other, taken := keys[want.key]; taken {
			t.Errorf("%s and %s share the key %s", permanent, other, want.key)
		}
		keys[want.key] = permanent
		if got := href(t, site.Get(t, permanent), `a:contains("Link to cite")`); got != permanent {
			t.Errorf("%s offers the link %s", permanent, got)
		}
		for _, spelling := range spellings[1:] {
			if got := referenceTo(t, site, spelling); got != want {
				t.Errorf("%s is cited as %+v, and %s as %+v", spelling, got, permanent, want)
			}
		}
	}
	if keys["cultureboard-trees-r1"] == "" || keys["cultureboard-trees-r1-"+first] == "" {
		t.Errorf("a whole board or entry has lost the key that papers already hold: %v", keys)
	}
	site.Check(t,
		scenario{Path: words + "/cite/finding?descriptor=unseen", Status: http.StatusNotFound, Says: list{"unseen"}},
		scenario{Path: words + "/cite/failures?sort=sideways", Status: http.StatusBadRequest, Says: list{"sideways"}},
		scenario{Path: board + "/cite/prompts/unknown", Status: http.StatusNotFound},
		scenario{Path: board + "/cite/compare?country=NG&region=europe", Says: list{"comparison"}},
		scenario{Path: board + "/versions?at=1", Says: list{"as it is today"}, Omits: list{"Link to cite"}},
	)
}

func TestEachTableHasALabelOfItsOwn(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, trees(t, alder))
	site.Add(t, trees(t, birch))
	label := func(query string) string {
		return regexp.MustCompile(`\\label\{tab:[a-z0-9-]+\}`).FindString(site.Get(t, "/api/v1/benchmarks/trees/leaderboard.tex?"+query).Text())
	}
	labels := lists.Map(list{"", "at=1", "country=NG", "country=BR", "dimension=polish", "category=food"}, label)
	if len(text.Distinct(labels)) != len(labels) || slices.Contains(labels, "") || label("country=nigeria&at=2") != labels[2] {
		t.Errorf("the labels are %q", labels)
	}
}
