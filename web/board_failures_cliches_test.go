package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const leadingNames = ".leading-cliches li a"

func TestFailuresOpenWithClichesThatFollowTheirFilters(t *testing.T) {
	t.Parallel()
	site := spiceRackSite(t)
	for query, want := range map[string]list{
		"":                  {"cumin", trickySpice, "burdock"},
		"country=DZ":        {"cumin"},
		"group=north":       {trickySpice, "burdock"},
		"kind=missing":      {"burdock"},
		"kind=hallucinated": {"cumin", trickySpice},
		"kind=exaggerated":  nil, "dimension=tools": nil, "q=cumin": nil, "prompt=DZ05": nil, "shared=all": nil, "limit=1&page=2": nil,
	} {
		page := site.Get(t, spiceRack+"/failures?"+query)
		if got := page.Texts(leadingNames); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", query, got, want)
		} else if len(want) > 0 {
			site.Get(t, href(t, page, leadingNames)).Expect(http.StatusOK, "“"+want[0]+"”")
			if all := site.Get(t, href(t, page, ".leading-cliches header a")).Texts(clicheNames); !slices.Equal(all, want) {
				t.Errorf("%s leads to %q, want %q", query, all, want)
			}
		}
	}
}

func TestClichesKeepToTheOpenAPIFile(t *testing.T) {
	t.Parallel()
	c := contractOf(t, spiceRackSite(t))
	answer := c.ask("GET /benchmarks/{benchmark}/cliches", spiceRack+"/cliches?kind=overused", nil, nil)
	if !strings.Contains(string(answer.Body), "cumin") {
		t.Errorf("no row was checked: %s", answer.Body)
	}
}

func TestALargeBoardsFailuresDoNotWaitForItsCliches(t *testing.T) {
	t.Parallel()
	site, bundle := webtest.Start(t, storetest.SQLite(t)), spiceRackBundle(t)
	for _, prompt := range bundle.Benchmark.Prompts {
		for n := 1; n <= 210; n++ {
			refusal := benchmark.Sample{Prompt: prompt.ID, ID: strconv.Itoa(n), Refused: true}
			bundle.Runs[1].Samples = append(bundle.Runs[1].Samples, refusal)
		}
	}
	site.Add(t, bundle)
	site.Get(t, spiceRack+"/failures").Expect(http.StatusOK, "still being worked out", "rice")
	site.Get(t, spiceRack+"/cliches")
	if got := site.Get(t, spiceRack+"/failures").Texts(leadingNames); !slices.Contains(got, "cumin") {
		t.Errorf("once they are ready, the failures open with %q", got)
	}
}

func TestAStapleIsAClicheOnlyOnItsCountrysPage(t *testing.T) {
	t.Parallel()
	site, bundle := webtest.Start(t, storetest.SQLite(t)), spiceRackBundle(t)
	for _, prompt := range bundle.Benchmark.Prompts {
		if prompt.Country != "NG" {
			prompt.References["food"] = append(slices.Clone(prompt.References["food"]), "salt")
		}
	}
	site.Add(t, bundle)
	expectTexts(t, site.Get(t, spiceRack+"/cliches?country=NG"), "table.cliches tbody .wording small", "Food · a staple")
	if tour := site.Get(t, spiceRack+"/cliches").Expect(http.StatusOK, "Its only clichés are staples"); slices.Contains(tour.Texts(clicheNames), "salt") {
		t.Errorf("the tour has %q", tour.Texts(clicheNames))
	}
	expectTexts(t, site.Get(t, spiceRack+"/cliches?region=western-africa"), clicheNames, "salt")
	expectTexts(t, site.Get(t, spiceRack+"/failures?country=NG&staples=hide"), leadingNames)
	expectTexts(t, site.Get(t, spiceRack+"/failures?country=NG&staples=show"), leadingNames, "salt")
}

func TestCardsShowNoWordsOfAHiddenSample(t *testing.T) {
	t.Parallel()
	site := spiceRackSite(t)
	entry := site.Leaderboard(t, "spice-rack", "").Rows[0].Entry
	for n := range 24 {
		for id := range 3 {
			hide(t, site, benchmark.HiddenPart{EntryID: entry, Prompt: fmt.Sprintf("dz%02d", n), Sample: strconv.Itoa(id), Part: benchmark.ContentPart})
		}
	}
	for _, page := range (list{"/cliche?kind=overused", "/finding?kind=hallucinated"}) {
		cards := site.Do(t, http.MethodGet, spiceRack+page+"&country=DZ&dimension=food&descriptor=cumin&entry="+entry, nil)
		if cards.Status >= http.StatusInternalServerError || len(cards.Texts(".phrases")) > 0 {
			t.Errorf("%s answers %d, and shows %q", page, cards.Status, cards.Texts(".phrases"))
		}
	}
}

func TestARestrictedBenchmarkKeepsWhatItsWordingsStandFor(t *testing.T) {
	t.Parallel()
	site, bundle := webtest.Start(t, storetest.SQLite(t)), spiceRackBundle(t)
	bundle.Benchmark.Restricted, bundle.Benchmark.URL = true, "https://example.org/spices"
	bundle.Benchmark.StandsFor = map[string]map[string][]string{"food": {"gobo": {"burdock"}}}
	site.Add(t, bundle)
	site.Check(t, scenario{Path: spiceRackAPI, Type: webtest.JSON, Omits: list{"gobo"}})
}
