package web_test

import (
	"net/http"
	"slices"
	"strconv"
	"testing"

	"cultureboard/internal/board/summary"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestAnotherProgramsChangeShowsWithoutARestart(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.Start(t, config)
		site.Check(t, scenario{Path: "/benchmarks/trees", Status: 404}, scenario{Path: "/", Omits: list{alder}})

		site.Add(t, trees(t, alder))
		site.Check(t, scenario{Path: "/", Says: list{alder}, Omits: list{cedar}}, scenario{Path: "/models/made-up-cedar", Status: 404})
		before, then := site.Get(t, "/benchmarks/trees"), "at="+strconv.Itoa(site.Leaderboard(t, "trees", "").Revision)

		site.Add(t, trees(t, alder, cedar))
		after := site.Do(t, http.MethodGet, "/benchmarks/trees", http.Header{"If-None-Match": {before.Header.Get("Etag")}})
		if got := after.Texts(rowNames); after.Status != http.StatusOK || !slices.Equal(got, list{cedar, alder}) {
			t.Errorf("after a new entry, a reader with the old page gets %d and %q", after.Status, got)
		}
		site.Check(t,
			scenario{Path: "/", Says: list{cedar}},
			scenario{Path: "/models/made-up-cedar", Says: list{cedar}},
			scenario{Path: "/api/v1/benchmarks/trees/leaderboard", Type: webtest.JSON, Says: list{cedar}},
			scenario{Path: "/benchmarks/trees?" + then, Says: list{alder, "as it stood"}, Omits: list{cedar}},
		)
	})
}

func TestRemovingTheDemoShowsWithoutARestart(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.StartDemo(t, config)
		entry := "/entries/" + site.Leaderboard(t, "demo-activities", "").Rows[0].Entry
		site.Check(t, scenario{Path: "/", Says: list{summary.MadeUp}}, scenario{Path: entry})
		if _, err := site.Publisher.Store.RemoveDemo(t.Context()); err != nil {
			t.Fatal(err)
		}
		// New rows may take the removed ones' keys, under which the server still has boards cached.
		site.Add(t, trees(t, alder, birch, cedar))
		site.Check(t,
			scenario{Path: "/", Says: list{"CULTIVate", cedar}, Omits: list{summary.MadeUp}},
			scenario{Path: "/benchmarks/demo-activities", Status: 404},
			scenario{Path: entry, Status: 404},
			scenario{Path: "/benchmarks/trees", Says: list{cedar, "70.0%"}, Omits: list{summary.MadeUp}},
		)
	})
}
