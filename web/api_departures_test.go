package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestACitedPageSaysWhatHasLeftTheBoard(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		publish := func(model string, fields ...string) string {
			return site.Approve(t, site.InReview(t, dinners, model, dinnerResults), fields...).Entry
		}
		retract := func(entry, reason string) {
			site.Post(t, "/api/v1/entries/"+entry+"/retract", webtest.Bearer(site.Token), "reason", reason).Expect(http.StatusNoContent)
		}
		replaced, retracted, kept := publish(alder), publish(birch), publish(cedar)
		board, at := "/benchmarks/"+dinners, fmt.Sprint("at=", site.Leaderboard(t, dinners, "").Revision)
		before := site.Get(t, board+"?"+at)
		publish(alder, "supersede", "true")
		retract(retracted, markup)

		// Neither the server's cache nor a browser's may keep the page from before.
		after := site.Do(t, http.MethodGet, before.Path, http.Header{"If-None-Match": {before.Header.Get("Etag")}})
		after.Expect(http.StatusOK, "Since replaced: "+alder, "Since retracted: "+birch, "Reason: "+markup)
		if got := after.Texts("table.standings .departed"); !slices.Equal(got, list{"Replaced", "Retracted"}) {
			t.Errorf("the rows are marked %q", got)
		}
		if cache := before.Header.Get("Cache-Control"); cache != "no-cache" {
			t.Errorf("a cited page is sent with %q", cache)
		}
		site.Check(t,
			scenario{Path: board, Omits: list{"Since re"}, Lacks: list{".departed"}},
			scenario{Path: "/entries/" + retracted, Says: list{"Since retracted: " + birch}, Lacks: list{"#injected"}},
			scenario{Path: board + "/compare?a=" + kept + "&b=" + replaced + "&" + at, Says: list{"Since replaced"}, Omits: list{"Since retracted"}},
			scenario{Path: "/api/v1" + board + "/leaderboard.tex?" + at, Type: "application/x-tex", Says: list{birch + " has since been retracted"}},
			scenario{Path: "/api/v1" + board + "/leaderboard", Type: webtest.JSON, Omits: list{"departed"}},
		)

		type departure struct{ Entry, Fate string }
		contract := contractOf(t, site.Site)
		fill := strings.NewReplacer("{benchmark}", dinners, "{entry}", retracted, "{model}", "made-up-birch")
		expect := func(want ...departure) {
			t.Helper()
			for _, path := range (list{
				"/benchmarks/{benchmark}", "/benchmarks/{benchmark}/gap", "/entries/{entry}", "/entries/{entry}/scores", "/models/{model}/scores",
			}) {
				answer := contract.ask("GET "+path, fill.Replace(path)+"?benchmark="+dinners+"&"+at, nil, nil)
				var got struct{ Departed []departure }
				if err := json.Unmarshal(answer.Body, &got); err != nil || !slices.Equal(got.Departed, want) {
					t.Errorf("%s lists %v, want %v: %v", path, got.Departed, want, err)
				}
			}
		}
		expect(departure{replaced, "replaced"}, departure{retracted, "retracted"})

		// An entry that is replaced after a new version still stands on the old one, and can be retracted from there.
		next := *defaultBoard(t, site, dinners).Benchmark
		next.Version = "next"
		if _, _, err := site.Web.Publisher.Stage(t.Context(), &next, false); err != nil {
			t.Fatal(err)
		}
		awaitVersion(t, site, dinners, "next")
		publish(cedar, "supersede", "true")
		expect(departure{replaced, "replaced"}, departure{retracted, "retracted"}, departure{kept, "replaced"})
		retract(kept, "a made-up reason")
		expect(departure{replaced, "replaced"}, departure{retracted, "retracted"}, departure{kept, "retracted"})
	})
}
