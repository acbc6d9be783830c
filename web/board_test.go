package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

func TestEveryFigureLeadsToItsEvidenceWithItsFilters(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, trees(t, alder, birch, cedar))
	for _, section := range (list{"?group=south", "?metric=miss", "/countries?dimension=polish", "/gap?dimension=polish", "/metrics?country=NG", "/compare?group=north", "/prompts?country=JP",
		"?country=BR,FR,NG", "/gap?country=FR,NG", "/countries?region=africa", "/metrics?country=BR,JP,NG", "/compare?country=BR,FR,NG"}) {
		page := site.Get(t, "/benchmarks/trees"+section+"&category=dress&at=1")
		followed := 0
		for _, cell := range page.Page().Find("main table.heat td, main td.number").EachIter() {
			figure := cell.Find("a.figure").First()
			if text := text.CollapseSpace(cell.Clone().Find("small").Remove().End().Text()); figure.Length() == 0 {
				if strings.HasSuffix(text, "%") && !strings.HasPrefix(text, "100%") { // coverage has no evidence
					t.Errorf("%s: %s is no link", page.Path, text)
				}
				continue
			}
			to, err := url.Parse(figure.AttrOr("href", ""))
			if err != nil {
				t.Fatal(err)
			}
			evidence, namesPrompt := site.Get(t, to.RequestURI()), to.Query().Has("prompt") || strings.Contains(to.Path, "/prompts/")
			if to.Query().Get("at") != "1" || !namesPrompt && to.Query().Get("category") != "dress" {
				t.Errorf("%s: %s lost a filter", page.Path, to)
			}
			// The evidence works the figure out again from its own address, so a lost filter would show as another number.
			if behind := evidence.Texts(`.lede:contains("Behind the figure") strong`); strings.HasSuffix(figure.Text(), "%") && to.Query().Has("entry") {
				if followed++; !strings.Contains(evidence.Text(), figure.Text()) || len(behind) > 0 && !strings.HasPrefix(behind[0], figure.Text()) {
					t.Errorf("%s: %s leads to %s, which shows %q", page.Path, figure.Text(), to, behind)
				}
			}
		}
		if followed < 3 {
			t.Errorf("%s has %d figures with evidence", page.Path, followed)
		}
	}
}

func TestTheDemoShowsEveryAnalysis(t *testing.T) {
	t.Parallel()
	webtest.Demo(t).Check(t,
		scenario{Path: "/benchmarks/demo-activities/metrics", Says: list{"Alignment", "Hallucination", "Exaggeration", "Descriptor diversity", "By category"}},
		scenario{Path: "/benchmarks/demo-expectations/metrics", Says: list{"Miss rate", "Explicit misses", "Implicit misses", "By category", "By country"}},
		scenario{Path: "/benchmarks/demo-videos/validity", Says: list{"Spearman", "Kendall", "comes first on"}, Has: list{".interval"}, Omits: list{"Krippendorff"}},
		scenario{Path: "/benchmarks/demo-expectations/validity", Says: list{"Krippendorff", "Nigeria"}},
		scenario{Path: "/benchmarks/demo-facets/validity", Says: list{"same errors", "cultural distance"}, Lacks: list{".empty"}},
		scenario{Path: "/benchmarks/demo-facets/facets?country=NG", Says: list{"People", "over-told", "Flatness"}},
		scenario{Path: "/benchmarks/cultivate/validity", Has: list{".empty"}},
		scenario{Path: "/benchmarks/cultivate/failures", Has: list{".empty"}},
		scenario{Path: "/benchmarks/cultivate/compare", Has: list{".empty"}},
		scenario{Path: "/benchmarks/demo-activities/failures?page=1000000000&limit=100000", Says: list{"past the end"}},
		scenario{Path: "/benchmarks/demo-activities/failures?sort=odd", Status: http.StatusBadRequest, Says: list{"distinctive"}},
		scenario{Path: "/benchmarks/demo-activities/finding?descriptor=unheard+of", Status: http.StatusNotFound},
	)
}

func TestWhatWouldMisleadAloneIsNotShownAlone(t *testing.T) {
	t.Parallel()
	const silence, board = "read it beside silence", "/benchmarks/demo-activities"
	webtest.StartDemo(t, storetest.SQLite(t)).Check(t,
		scenario{Path: board + "/prompts?metric=hal", Says: list{silence}},
		scenario{Path: board + "/compare?metric=exag", Says: list{silence}},
		scenario{Path: board + "/failures?metric=hal&entry={demo-activities}", Says: list{silence}},
		scenario{Path: board + "/prompts?metric=align", Omits: list{silence}},
		scenario{Path: board + "?limit=0", Status: http.StatusBadRequest, Says: list{"must be a whole number"}},
	)
}
