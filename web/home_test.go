package web_test

import (
	"log/slog"
	"net/http"
	"testing"

	"cultureboard/internal/dataset"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/jobs/opendata"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestTheDemoShrinksToALinkBesideRealEvidence(t *testing.T) {
	t.Parallel()
	const card = `a[href="/benchmarks/demo-activities"]`
	site := webtest.Demo(t)
	site.Check(t, scenario{Path: "/", Has: list{"#made-up " + card}, Lacks: list{"#open-data"}})
	site.Add(t, trees(t, alder))
	site.Check(t,
		scenario{Path: "/", Has: list{`#made-up a[href="/demo"]`}, Lacks: list{`a[href*="/demo-"]`}},
		scenario{Path: "/demo", Has: list{card, ".made-up-strip", ".card .tag.made-up"}, Omits: list{"Trees", "CULTIVate"}},
	)
	webtest.Start(t, storetest.SQLite(t)).Check(t,
		scenario{Path: "/", Lacks: list{"#made-up"}},
		scenario{Path: "/demo", Status: http.StatusNotFound},
	)
}

// awaitingOpenData is a site whose data sets are planned, and never worked on.
func awaitingOpenData(t *testing.T, names ...string) *webtest.Site {
	site := webtest.Demo(t)
	config := opendata.Config{Publisher: *site.Publisher, Log: slog.New(slog.DiscardHandler)}
	for _, name := range names {
		config.Sets = append(config.Sets, dataset.Dataset{Source: upstream.Source{Name: name, Title: name, Versions: map[string]string{name: "1"}}})
	}
	site.Web.OpenData = opendata.New(config)
	if err := site.Web.OpenData.Plan(t.Context()); err != nil {
		t.Fatal(err)
	}
	return site
}

// endImport does what another replica does at the end of an import, which has failed if there is a cause.
func endImport(t *testing.T, site *webtest.Site, name, cause string) {
	t.Helper()
	if err := site.Store.EndImport(t.Context(), name, cause); err != nil {
		t.Fatal(err)
	}
}

func TestTheHomePageFollowsTheOpenDataWithinOneGeneration(t *testing.T) {
	t.Parallel()
	site := awaitingOpenData(t, "Moons", "Stars", "Suns")
	site.Check(t, scenario{Path: "/", Says: list{"0 of 3 data sets", "Now: Moons.", "Then: Stars and Suns."},
		Has: list{`#open-data progress[value="0"][max="3"]`}, Lacks: list{`meta[http-equiv]`}})
	endImport(t, site, "Moons", "")
	endImport(t, site, "Stars", "<b>stars.csv</b> is cut short")
	site.Check(t, scenario{Path: "/", Says: list{"1 of 3 data sets", "Now: Suns.", "Stars could not be added: <b>stars.csv</b> is cut short."},
		Omits: list{"Then:"}, Lacks: list{"#open-data b"}})
	endImport(t, site, "Suns", "")
	site.Check(t, scenario{Path: "/", Says: list{"Stars could not be added", "when it next starts"}, Omits: list{"being added"}})
	endImport(t, site, "Stars", "")
	site.Check(t, scenario{Path: "/", Lacks: list{"#open-data"}})
}

func TestTheProgressAndTheDemoPageInABrowser(t *testing.T) {
	browser := webtest.OpenBrowser(t)
	site := awaitingOpenData(t, "Moons", "Stars", "Suns")
	site.Add(t, trees(t, alder))
	endImport(t, site, "Moons", "the server answered 404 Not Found for data/a_very_long_name/that_has_nowhere_to_break/all_descriptors.json")
	browse(t, browser, site, []browsed{{path: "/"}, {path: "/demo"}})
}
