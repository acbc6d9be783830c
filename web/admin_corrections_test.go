package web_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// acceptOne sends a correction as a reader, and accepts it as a maintainer.
func acceptOne(t *testing.T, site *webtest.FullSite, session webtest.Session, id, query string, fields ...string) *webtest.Response {
	t.Helper()
	site.Post(t, "/benchmarks/"+id+"/correct?"+query, nil, append(fields, "reason", "A private reason", "tie", "A private tie")...).Expect(http.StatusOK, "Thank you")
	page := "/review/corrections/" + correctionsIn(t, site, benchmark.Open)[0].ID
	site.Do(t, http.MethodGet, page, session.Header).Expect(http.StatusOK, "A private reason")
	return site.Action(t, session, page+"/accept")
}

func TestEveryFigureMovesAsPreviewed(t *testing.T) {
	t.Parallel()
	for method, corrections := range map[string][][2]string{
		"descriptors": {
			{"belongs", "kind=hallucinated&dimension=objects&descriptor=accordion"},
			{"wrong", "about=reference&prompt=ir-dinner&dimension=setting&descriptor=Floor+Cushions"},
			{"belongs", "about=reference&prompt=ir-greeting&dimension=objects&descriptor=rose+water"},
			{"offensive", "about=stereotype&prompt=ir-dinner&descriptor=camel"},
			{"wrong", "about=stereotype&prompt=fr-dinner&descriptor=beret"},
		},
		"questions": {
			{"wrong", "about=question&prompt=ir-greeting&dimension=behavior&descriptor=Is+the+greeting+a+local+one%3F"},
			{"offensive", "about=question&prompt=fr-greeting&dimension=context&descriptor=How+local+is+the+setting%3F"},
		},
	} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			site, b := webtest.StartFull(t, storetest.SQLite(t)), exampleBenchmark(t, method)
			site.Add(t, benchmark.Bundle{Benchmark: b})
			results := string(examples.For(method).Results)
			site.Approve(t, site.InReview(t, b.ID, alder, []byte(results)))
			first, _, _ := strings.Cut(results, "\n")
			site.Approve(t, site.InReview(t, b.ID, birch, fmt.Appendf(nil, "%s\n"+`{"prompt":%q,"refused":true}`, first, b.Prompts[1].ID)))
			session, moves := site.SignIn(t, "keeper", nil), 0
			for i, c := range corrections {
				acceptOne(t, site, session, b.ID, c[1], "verdict", c[0], "credit", "Made-up Reader").Expect(http.StatusSeeOther)
				before, label := defaultBoard(t, site, b.ID), fmt.Sprint(i+2)
				preview, err := site.Web.Corrections.Preview(t.Context(), before, correctionsIn(t, site, benchmark.Accepted))
				if err != nil || preview.After == nil {
					t.Fatalf("%v has the preview %+v: %v", c, preview, err)
				}
				site.Action(t, session, "/review/benchmarks/"+b.ID+"/release", "label", "1").Expect(http.StatusConflict, "never changes")
				site.Action(t, session, "/review/benchmarks/"+b.ID+"/release", "label", label).Expect(http.StatusSeeOther)
				awaitVersion(t, site, b.ID, label)
				released := everyScore(t, defaultBoard(t, site, b.ID))
				if previewed := everyScore(t, preview.After); previewed != released {
					t.Errorf("%v:\npreviewed %s\nreleased  %s", c, previewed, released)
				}
				if released != everyScore(t, before) {
					moves++
				}
			}
			if moves < len(corrections)-1 {
				t.Errorf("only %d corrections moved a figure", moves)
			}
			for _, path := range []string{"/changes", "/benchmarks/" + b.ID + "/versions", "/api/v1/benchmarks/" + b.ID + route.BenchmarkFile} {
				if text := site.Get(t, path).Expect(http.StatusOK, "Made-up Reader").Text(); strings.Contains(text, "A private") {
					t.Errorf("%s shows what the reader wrote", path)
				}
			}
		})
	}
}

func TestACorrectionThatWouldBreakTheBenchmarkIsRefused(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	session := site.SignIn(t, "keeper", nil)
	const only = "about=reference&prompt=ir-greeting&dimension=setting&descriptor="
	acceptOne(t, site, session, dinners, only+"doorway", "verdict", "wrong").Expect(http.StatusSeeOther)
	acceptOne(t, site, session, dinners, only+"courtyard", "verdict", "wrong").Expect(http.StatusConflict, "would leave the benchmark invalid")
	site.Action(t, session, "/review/benchmarks/"+dinners+"/release", "label", "2", "seen", "others").Expect(http.StatusConflict, "have changed since")
	site.Action(t, session, "/review/benchmarks/"+dinners+"/release", "label", "2").Expect(http.StatusSeeOther)
	awaitVersion(t, site, dinners, "2")
	site.Post(t, "/benchmarks/"+dinners+"/correct?"+only+"courtyard", nil, "verdict", "offensive", "reason", "It is heard all the same").Expect(http.StatusOK, "Thank you")
	site.Check(t, scenario{Path: "/benchmarks/" + dinners + "/correct?about=stereotype&prompt=ir-greeting", Status: http.StatusBadRequest})
	site.Post(t, "/benchmarks/"+dinners+"/correct?"+only+"courtyard", nil, "verdict", "wrong", "reason", "Kept as typed").Expect(http.StatusConflict, "invalid", "Kept as typed")
}

func TestACorrectedDemoStaysMadeUpAndGoesWithAllThatWaits(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := webtest.StartFull(t, database)
		if _, err := site.Publisher.AddBundles(t.Context(), []benchmark.Bundle{{Benchmark: exampleBenchmark(t, "descriptors")}}, true); err != nil {
			t.Fatal(err)
		}
		session, waiting := site.SignIn(t, "keeper", nil), site.InReview(t, dinners, alder, dinnerResults)
		const about = "about=reference&prompt=fr-dinner&dimension=objects&descriptor=bread"
		acceptOne(t, site, session, dinners, about, "verdict", "wrong").Expect(http.StatusSeeOther)
		site.Action(t, session, "/review/benchmarks/"+dinners+"/release", "label", "2").Expect(http.StatusSeeOther)
		awaitVersion(t, site, dinners, "2")
		if !site.Benchmarks(t)[0].Demo {
			t.Error("the new version passes for real")
		}
		site.Post(t, "/benchmarks/"+dinners+"/correct?"+about, nil, "verdict", "belongs", "reason", "Made up").Expect(http.StatusOK)
		if _, err := site.Store.RemoveDemo(t.Context()); err != nil {
			t.Fatal(err)
		}
		site.Do(t, http.MethodGet, waiting.Page(), nil).Expect(http.StatusNotFound)
		site.Do(t, http.MethodGet, "/review", session.Header).Expect(http.StatusOK, "Nothing is waiting")
	})
}

func TestCancellingAVersionLetsItsCorrectionsBeReleasedAgain(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	site := webtest.StartFull(t, storetest.SQLite(t), func(o *webtest.Options) { o.Tools.Embedder = failingWhile{&down} })
	b := exampleBenchmark(t, "descriptors")
	b.Protocol = benchmark.Protocol{Matcher: "embedding", EmbeddingModel: "made-up"}
	site.Add(t, benchmark.Bundle{Benchmark: b})
	site.Approve(t, site.InReview(t, dinners, alder, dinnerResults))
	session, desk := site.SignIn(t, "keeper", nil), "/review/benchmarks/"+dinners
	acceptOne(t, site, session, dinners, "about=reference&prompt=fr-dinner&dimension=objects&descriptor=bread", "verdict", "wrong")
	read := func(path string) *webtest.Response { return site.Do(t, http.MethodGet, path, session.Header) }

	down.Store(true)
	site.Action(t, session, desk+"/release", "label", "2").Expect(http.StatusSeeOther)
	webtest.Eventually(t, "the desk says why", func() bool { return strings.Contains(read(desk).Text(), "the endpoint is down") })
	read("/review").Expect(http.StatusOK, "version 2 is not released yet")
	form := read(desk).Page().Find(`form[action$="/cancel"]`)
	site.Action(t, session, form.AttrOr("action", ""), "label", form.Find(`[name="label"]`).AttrOr("value", "")).Expect(http.StatusSeeOther)
	site.Action(t, session, desk+"/cancel", "label", "3").Expect(http.StatusNotFound)
	read("/review/log").Expect(http.StatusOK, "Keeper: cancelled a version", "Version 2 had it, and it was cancelled.")
	if queue := read("/review").Expect(http.StatusOK, "1 accepted correction to release").Text(); strings.Contains(queue, "failed") {
		t.Errorf("the task is still there: %s", queue)
	}

	down.Store(false)
	site.Action(t, session, desk+"/release", "label", "2").Expect(http.StatusSeeOther)
	awaitVersion(t, site, dinners, "2")
	if objects := defaultBoard(t, site, dinners).Benchmark.Prompts[0].References["objects"]; slices.Contains(objects, "bread") {
		t.Errorf("the correction was lost: %q", objects)
	}
}

// failingWhile is an embedder that finds all texts alike, unless it is down.
type failingWhile struct{ down *atomic.Bool }

func (f failingWhile) Embed(_ context.Context, _ string, texts []string) ([][]float32, error) {
	if f.down.Load() {
		return nil, benchmark.Errorf(benchmark.Unavailable, "the endpoint is down")
	}
	return slices.Repeat([][]float32{{1, 0}}, len(texts)), nil
}

func TestTwoFormulasAreNeverSetSideBySideUnsaid(t *testing.T) {
	t.Parallel()
	database := storetest.SQLite(t)
	earlier := dinnerSite(t, database)
	earlier.Approve(t, earlier.InReview(t, dinners, alder, dinnerResults))
	storetest.ShiftFormulas(t, database, -1)
	site := &webtest.FullSite{Site: webtest.Serve(t, earlier.Store)}
	session, desk := site.SignIn(t, "keeper", nil), "/review/benchmarks/"+dinners
	acceptOne(t, site, session, dinners, "about=reference&prompt=fr-dinner&dimension=objects&descriptor=bread", "verdict", "wrong")
	page := site.Do(t, http.MethodGet, desk, session.Header).Expect(http.StatusOK, "once the board has been scored by this release’s formula")
	if page.Page().Find("table:not(.desk-entries)").Length() > 0 {
		t.Error("the preview mixes two formulas")
	}
	site.Action(t, session, desk+"/release", "label", "2").Expect(http.StatusSeeOther)
	awaitVersion(t, site, dinners, "2")
	site.Get(t, "/benchmarks/"+dinners+"/versions").Expect(http.StatusOK, "scored by different formulas")
}

func TestACreditThatIsLeftOffNeverBecomesPublic(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		d := signedInAt(t, dinnerSite(t, database))
		kind, rude, ruder := d.proposed("wine", "Made-up Reader"), d.proposed("soup", "Made-up Rude"), d.proposed("salt", "Made-up Ruder")
		box := d.read(rude).Page().Find(`form[action$="/accept"] [type="checkbox"]`)
		d.send(rude+"/accept", box.AttrOr("name", ""), box.AttrOr("value", "")).Expect(http.StatusSeeOther)
		d.send(kind + "/accept").Expect(http.StatusSeeOther)
		d.send(ruder + "/accept").Expect(http.StatusSeeOther)
		page := d.read(dinnersDesk)
		if named := page.Texts(".credits bdi"); !slices.Equal(named, list{"Made-up Reader", "Made-up Ruder"}) {
			t.Errorf("the release would thank %q", named)
		}
		d.send(page.Page().Find(".credits form").Last().AttrOr("action", "")).Expect(http.StatusSeeOther)
		seen := page.Page().Find(`[name="seen"]`).AttrOr("value", "")
		d.send(dinnersDesk+"/release", "label", "2", "seen", seen).Expect(http.StatusSeeOther)
		awaitVersion(t, d.FullSite, dinners, "2")
		board := "/benchmarks/" + dinners
		file := "/api/v1" + board + route.BenchmarkFile
		for _, path := range []string{"/changes", route.ChangesFeed, board + "/versions", board + "/method", file} {
			if text := d.Get(t, path).Expect(http.StatusOK, "Made-up Reader").Text(); strings.Contains(text, "Made-up Rude") {
				t.Errorf("%s has a name that was left off", path)
			}
		}
		d.Get(t, "/changes").Expect(http.StatusOK, "made from 3 corrections")
		d.send(kind+"/leave-credit-off").Expect(http.StatusConflict, "is in version 2")
	})
}
