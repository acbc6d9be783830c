package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestWhatAMaintainerHidesLeavesPagesSearchAndCitedRevisions(t *testing.T) {
	t.Parallel()
	const comment, id = "Made-up hurtful remark", "example-ratings"
	site := webtest.StartFull(t, storetest.SQLite(t))
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "ratings")})
	results := `{"prompt":"fr-wedding","sample":"A","media":"a.png","ratings":[{"scores":{"alignment":0,"overall":1},"tags":["explicit"],"words":["wedding"],"comment":"` + comment + `"}]}`
	entry := site.Approve(t, site.InReview(t, id, alder, withPictures(t, results, map[string]int{"a.png": 8}))).Entry
	const sample = "?prompt=fr-wedding&sample=A"
	cited := fmt.Sprint("&at=", site.Leaderboard(t, id, "").Revision)
	site.Approve(t, site.InReview(t, id, birch, []byte(`{"prompt":"ir-wedding","ratings":[{"scores":{"alignment":1}}]}`)))
	expect := func(visible bool) {
		t.Helper()
		for _, pin := range []string{"", cited} {
			for _, path := range []string{"/entries/" + entry + "/sample" + sample, "/benchmarks/" + id + "/finding?descriptor=explicit", "/benchmarks/" + id + "/failures?q=hurtful", "/api/v1/entries/" + entry + "/samples?"} {
				if r := site.Do(t, http.MethodGet, path+pin, nil); r.Status >= http.StatusInternalServerError || strings.Contains(r.Text(), comment) != visible {
					t.Errorf("%s should show the comment: %t", path+pin, visible)
				}
			}
			for _, file := range []string{"/media", "/thumbnail"} {
				if status := site.Do(t, http.MethodGet, "/entries/"+entry+file+sample+pin, nil).Status; status == http.StatusOK != visible {
					t.Errorf("%s%s answers %d; it is visible: %t", file, pin, status, visible)
				}
			}
		}
	}
	expect(true)
	site.Post(t, "/entries/"+entry+"/report"+sample, nil, "verdict", "offensive", "reason", "Made up").Expect(http.StatusOK)
	session := site.SignIn(t, "keeper", nil)
	report := "/review/corrections/" + correctionsIn(t, site, benchmark.Open)[0].ID
	hiding := site.Do(t, http.MethodGet, report, session.Header).Page().Find(`a[href^="/review/entries/"]`).AttrOr("href", "")
	for _, hidden := range []bool{true, false} {
		for _, part := range site.Do(t, http.MethodGet, hiding, session.Header).Expect(http.StatusOK, comment).Page().Find(`[name="part"]`).EachIter() {
			site.Action(t, session, hiding, "part", part.AttrOr("value", ""), "hidden", fmt.Sprint(hidden)).Expect(http.StatusSeeOther)
		}
		expect(!hidden)
	}
	site.Action(t, session, report+"/accept").Expect(http.StatusSeeOther)
	site.Action(t, session, "/review/benchmarks/"+id+"/release", "label", "2").Expect(http.StatusConflict, "No accepted correction")
}
