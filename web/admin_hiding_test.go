package web_test

import (
	"fmt"
	"net/http"
	"slices"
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

func TestAnOffensiveWordOfAModelLeadsTheDeskToItsSamples(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	session := site.SignIn(t, "keeper", nil)
	entry := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults)).Entry
	site.Post(t, "/benchmarks/"+dinners+"/correct?kind=hallucinated&dimension=objects&descriptor=accordion", nil,
		"verdict", "offensive", "reason", "Made up").Expect(http.StatusOK)
	address := "/review/corrections/" + correctionsIn(t, site, benchmark.Open)[0].ID
	desk := site.Do(t, http.MethodGet, address, session.Header).
		Expect(http.StatusOK, "(descriptor or reference)", "This word is a model’s", "stays public until", "nothing is hidden")
	sample := href(t, site.Get(t, href(t, desk, "main .notice a")), `main a[href^="/entries/`+entry+`/sample"]`)

	site.Action(t, session, "/review"+sample, "part", benchmark.ContentPart, "hidden", "true").Expect(http.StatusSeeOther)
	if after := site.Do(t, http.MethodGet, address, session.Header).Expect(http.StatusOK).Text(); strings.Contains(after, "stays public") {
		t.Errorf("with its only sample hidden, the desk says %s", after)
	}
}

func TestAHiddenSamplesCommentsAreMarkedHiddenAtTheDesk(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "ratings")})
	results := `{"prompt":"fr-wedding","sample":"A","ratings":[{"scores":{"alignment":0},"comment":"Made-up remark"}]}`
	entry := site.Approve(t, site.InReview(t, "example-ratings", alder, []byte(results))).Entry
	session, page := site.SignIn(t, "keeper", nil), "/review/entries/"+entry+"/sample?prompt=fr-wedding&sample=A"
	for hidden, want := range map[string][2]int{"true": {2, 0}, "false": {0, 2}} {
		site.Action(t, session, page, "part", benchmark.ContentPart, "hidden", hidden).Expect(http.StatusSeeOther)
		desk := site.Do(t, http.MethodGet, page, session.Header)
		if got := [2]int{len(desk.Texts(".queue .tag")), len(desk.Texts(".queue button:not(.quiet)"))}; got != want {
			t.Errorf("hidden is %s: there are %v marks and buttons to hide, want %v", hidden, got, want)
		}
	}
}

func TestAReportLeadsToItsSampleAndItsWordsAfterAVersionHasDroppedThePrompt(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	entry := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults)).Entry
	sample := fmt.Sprint("?prompt=fr-dinner&at=", site.Leaderboard(t, dinners, "").Revision)
	next := exampleBenchmark(t, "descriptors")
	next.Version = "2"
	next.Prompts = slices.DeleteFunc(next.Prompts, func(p benchmark.Prompt) bool { return p.ID == "fr-dinner" })
	site.Add(t, benchmark.Bundle{Benchmark: next})
	site.Post(t, "/entries/"+entry+"/report"+sample, nil, "verdict", "offensive", "reason", "Made up").Expect(http.StatusOK)

	session := site.SignIn(t, "keeper", nil)
	report := site.Do(t, http.MethodGet, "/review/corrections/"+correctionsIn(t, site, benchmark.Open)[0].ID, session.Header)
	hiding := href(t, report, `main a[href^="/review/entries/"]`)
	site.Do(t, http.MethodGet, hiding, session.Header).Expect(http.StatusOK, "accordion")
	site.Action(t, session, hiding, "part", benchmark.ContentPart, "hidden", "true").Expect(http.StatusSeeOther)
	site.Do(t, http.MethodGet, hiding, session.Header).Expect(http.StatusOK, "Make it public again", "accordion")
	if strings.Contains(site.Get(t, "/entries/"+entry+"/sample"+sample).Text(), "accordion") {
		t.Error("the word is still public")
	}
}
