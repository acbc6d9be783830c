package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/publish"
	"cultureboard/internal/route"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func defaultBoard(t *testing.T, desk *webtest.FullSite, id string) *board.Board {
	t.Helper()
	snapshot, err := catalog.New(desk.Store).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	on, err := snapshot.Board(t.Context(), id, catalog.Pin{})
	if err != nil {
		t.Fatal(err)
	}
	return on
}

// everyScore spells out every figure and interval of a board, by entry.
func everyScore(t *testing.T, on *board.Board) string {
	t.Helper()
	scores := map[string][]benchmark.Score{}
	for _, entry := range on.Scored {
		if entry.Unfit == "" {
			scores[entry.ID] = on.Frame.Scores(entry, board.Filter{}, nil)
		}
	}
	spelt, err := json.Marshal(scores)
	if err != nil {
		t.Fatal(err)
	}
	return string(spelt)
}

func awaitVersion(t *testing.T, desk *webtest.FullSite, id, label string) {
	t.Helper()
	webtest.Eventually(t, "version "+label+" is the default", func() bool {
		history, err := desk.Store.History(t.Context(), id)
		return err == nil && history.Head().Version == label
	})
}

// acceptOne sends a correction as a reader, and accepts it as a maintainer.
func acceptOne(t *testing.T, desk *webtest.FullSite, session webtest.Session, id, query string, fields ...string) *webtest.Response {
	t.Helper()
	desk.Post(t, "/benchmarks/"+id+"/correct?"+query, nil, append(fields, "reason", "A private reason", "tie", "A private tie")...).Expect(http.StatusOK, "Thank you")
	page := "/review/corrections/" + correctionsIn(t, desk, benchmark.Open)[0].ID
	desk.Do(t, http.MethodGet, page, session.Header).Expect(http.StatusOK, "A private reason")
	return desk.Act(t, session, page+"/accept")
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
			desk, b := webtest.StartFull(t, storetest.SQLite(t)), exampleBenchmark(t, method)
			desk.Add(t, benchmark.Bundle{Benchmark: b})
			results := string(examples.For(method).Results)
			desk.Approve(t, desk.InReview(t, b.ID, alder, []byte(results)))
			first, _, _ := strings.Cut(results, "\n")
			desk.Approve(t, desk.InReview(t, b.ID, birch, fmt.Appendf(nil, "%s\n"+`{"prompt":%q,"refused":true}`, first, b.Prompts[1].ID)))
			session, moves := desk.SignIn(t, "keeper", nil), 0
			for i, c := range corrections {
				acceptOne(t, desk, session, b.ID, c[1], "verdict", c[0], "credit", "Made-up Reader").Expect(http.StatusSeeOther)
				before, label := defaultBoard(t, desk, b.ID), fmt.Sprint(i+2)
				preview, err := desk.Web.Corrections.Preview(t.Context(), before, correctionsIn(t, desk, benchmark.Accepted))
				if err != nil || preview.After == nil {
					t.Fatalf("%v has the preview %+v: %v", c, preview, err)
				}
				desk.Act(t, session, "/review/benchmarks/"+b.ID+"/release", "label", "1").Expect(http.StatusConflict, "never changes")
				desk.Act(t, session, "/review/benchmarks/"+b.ID+"/release", "label", label).Expect(http.StatusSeeOther)
				awaitVersion(t, desk, b.ID, label)
				released := everyScore(t, defaultBoard(t, desk, b.ID))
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
				if text := desk.Get(t, path).Expect(http.StatusOK, "Made-up Reader").Text(); strings.Contains(text, "A private") {
					t.Errorf("%s shows what the reader wrote", path)
				}
			}
		})
	}
}

func TestACorrectionThatWouldBreakTheBenchmarkIsRefused(t *testing.T) {
	t.Parallel()
	desk := dinnerDesk(t, storetest.SQLite(t))
	session := desk.SignIn(t, "keeper", nil)
	const only = "about=reference&prompt=ir-greeting&dimension=setting&descriptor="
	acceptOne(t, desk, session, dinners, only+"doorway", "verdict", "wrong").Expect(http.StatusSeeOther)
	acceptOne(t, desk, session, dinners, only+"courtyard", "verdict", "wrong").Expect(http.StatusConflict, "would leave the benchmark invalid")
	desk.Act(t, session, "/review/benchmarks/"+dinners+"/release", "label", "2", "seen", "others").Expect(http.StatusConflict, "have changed since")
	desk.Act(t, session, "/review/benchmarks/"+dinners+"/release", "label", "2").Expect(http.StatusSeeOther)
	awaitVersion(t, desk, dinners, "2")
	desk.Post(t, "/benchmarks/"+dinners+"/correct?"+only+"courtyard", nil, "verdict", "offensive", "reason", "It is heard all the same").Expect(http.StatusOK, "Thank you")
	desk.Check(t, scenario{Path: "/benchmarks/" + dinners + "/correct?about=stereotype&prompt=ir-greeting", Status: http.StatusBadRequest})
	desk.Post(t, "/benchmarks/"+dinners+"/correct?"+only+"courtyard", nil, "verdict", "wrong", "reason", "Kept as typed").Expect(http.StatusConflict, "invalid", "Kept as typed")
}

func TestAFormSentTwiceIsOneCorrectionUnlessItWasChanged(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		desk := dinnerDesk(t, database)
		sub := desk.Scored(t, dinners, alder, dinnerResults)
		for _, descriptor := range []string{"wine", "wine", "olives"} {
			desk.Post(t, "/benchmarks/"+dinners+"/correct?about=reference&prompt=fr-dinner", nil, "id", sub.ID, "dimension", "objects", "descriptor", descriptor, "reason", "Made up").Expect(http.StatusOK)
		}
		if open := correctionsIn(t, desk, benchmark.Open); len(open) != 2 {
			t.Errorf("the corrections are %+v", open)
		}
		if strings.Contains(desk.Get(t, sub.Page()).Text(), "sent a correction") {
			t.Error("a reader wrote into a submission's history")
		}
	})
}

func TestWhatAMaintainerHidesLeavesPagesSearchAndCitedRevisions(t *testing.T) {
	t.Parallel()
	const comment, id = "Made-up hurtful remark", "example-ratings"
	desk := webtest.StartFull(t, storetest.SQLite(t))
	desk.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "ratings")})
	results := `{"prompt":"fr-wedding","sample":"A","media":"a.png","ratings":[{"scores":{"alignment":0,"overall":1},"tags":["explicit"],"words":["wedding"],"comment":"` + comment + `"}]}`
	entry := desk.Approve(t, desk.InReview(t, id, alder, withPictures(t, results, map[string]int{"a.png": 8}))).Entry
	const sample = "?prompt=fr-wedding&sample=A"
	cited := fmt.Sprint("&at=", desk.Leaderboard(t, id, "").Revision)
	desk.Approve(t, desk.InReview(t, id, birch, []byte(`{"prompt":"ir-wedding","ratings":[{"scores":{"alignment":1}}]}`)))
	expect := func(visible bool) {
		t.Helper()
		for _, pin := range []string{"", cited} {
			for _, path := range []string{"/entries/" + entry + "/sample" + sample, "/benchmarks/" + id + "/finding?descriptor=explicit", "/benchmarks/" + id + "/failures?q=hurtful", "/api/v1/entries/" + entry + "/samples?"} {
				if strings.Contains(desk.Get(t, path+pin).Text(), comment) != visible {
					t.Errorf("%s should show the comment: %t", path+pin, visible)
				}
			}
			for _, file := range []string{"/media", "/thumbnail"} {
				if status := desk.Do(t, http.MethodGet, "/entries/"+entry+file+sample+pin, nil).Status; status == http.StatusOK != visible {
					t.Errorf("%s%s answers %d; it is visible: %t", file, pin, status, visible)
				}
			}
		}
	}
	expect(true)
	desk.Post(t, "/entries/"+entry+"/report"+sample, nil, "verdict", "offensive", "reason", "Made up").Expect(http.StatusOK)
	session := desk.SignIn(t, "keeper", nil)
	report := "/review/corrections/" + correctionsIn(t, desk, benchmark.Open)[0].ID
	hiding := desk.Do(t, http.MethodGet, report, session.Header).Page().Find(`a[href^="/review/entries/"]`).AttrOr("href", "")
	for _, hidden := range []bool{true, false} {
		for _, part := range desk.Do(t, http.MethodGet, hiding, session.Header).Expect(http.StatusOK, comment).Page().Find(`[name="part"]`).EachIter() {
			desk.Act(t, session, hiding, "part", part.AttrOr("value", ""), "hidden", fmt.Sprint(hidden)).Expect(http.StatusSeeOther)
		}
		expect(!hidden)
	}
	desk.Act(t, session, report+"/accept").Expect(http.StatusSeeOther)
	desk.Act(t, session, "/review/benchmarks/"+id+"/release", "label", "2").Expect(http.StatusConflict, "No accepted correction")
}

// interrupter runs at each line of progress.
type interrupter func()

func (i interrupter) Write(line []byte) (int, error) { i(); return len(line), nil }

func TestReadersSeeTheOldVersionWholeUntilTheNewOneIsDone(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		const id, table = "example-questions", "/api/v1/benchmarks/example-questions/leaderboard"
		desk, next := webtest.StartFull(t, database), exampleBenchmark(t, "questions")
		desk.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "questions")})
		results := examples.For("questions").Results
		french, _, _ := strings.Cut(string(results), "\n")
		desk.Approve(t, desk.InReview(t, id, alder, results))
		desk.Approve(t, desk.InReview(t, id, birch, []byte(french)))
		late := desk.InReview(t, id, cedar, []byte(french))
		old := everyScore(t, defaultBoard(t, desk, id))

		next.Prompts[0].Questions[2].Weight = 9
		next.Prompts[1].Questions = append(next.Prompts[1].Questions, benchmark.Question{ID: "tea", Dimension: "context", Text: "Is tea served?"})
		if _, err := desk.Publisher.Apply(t.Context(), publish.Change{BenchmarkID: id, Version: next}); err == nil || !strings.Contains(err.Error(), "ir-greeting") {
			t.Errorf("a changed file under its old label: %v", err)
		}
		// With no task, the server leaves this version to the test.
		next.Version = "2"
		versionID, err := desk.Store.AddVersion(t.Context(), next, false, "Made up.")
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		looks, scorer := 0, *desk.Publisher
		scorer.Progress = interrupter(func() {
			if everyScore(t, defaultBoard(t, desk, id)) != old || desk.Do(t, http.MethodGet, table+"?version=2", nil).Status == http.StatusOK {
				t.Error("readers see something of the new version")
			}
			if looks++; looks == 2 {
				stop()
			}
		})
		if scorer.Release(ctx, fmt.Sprint(versionID), 1) == nil {
			t.Fatal("the work was not broken off")
		}
		if err := scorer.Release(t.Context(), fmt.Sprint(versionID), 2); err != nil || looks != 3 {
			t.Fatalf("going on took %d scorings in all: %v", looks, err)
		}
		desk.Get(t, "/benchmarks/"+id).Expect(http.StatusOK, alder, "does not fit this version", "tea")
		desk.Get(t, "/benchmarks/"+id+"/versions").Expect(http.StatusOK, "From version 1 to 2", "ir-greeting")

		// What was scored on the old version joins the new one with the new figures.
		desk.Get(t, late.Page()).Expect(http.StatusOK, "scored again on version 2")
		desk.Approve(t, late)
		value := func(query, model string) string {
			for _, row := range desk.Leaderboard(t, id, "country=FR"+query).Rows {
				if row.Model == model && row.Value != nil {
					return fmt.Sprint(*row.Value)
				}
			}
			return ""
		}
		if was, is := value("&version=1", birch), value("", birch); was == "" || was == is || value("", cedar) != is || value("", alder) != "" {
			t.Errorf("the figure went from %q to %q, and the same evidence, approved later, has %q", was, is, value("", cedar))
		}
	})
}

func TestACorrectedDemoStaysMadeUpAndGoesWithAllThatWaits(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		desk := webtest.StartFull(t, database)
		if _, err := desk.Publisher.AddBundles(t.Context(), []benchmark.Bundle{{Benchmark: exampleBenchmark(t, "descriptors")}}, true); err != nil {
			t.Fatal(err)
		}
		session, waiting := desk.SignIn(t, "keeper", nil), desk.InReview(t, dinners, alder, dinnerResults)
		const about = "about=reference&prompt=fr-dinner&dimension=objects&descriptor=bread"
		acceptOne(t, desk, session, dinners, about, "verdict", "wrong").Expect(http.StatusSeeOther)
		desk.Act(t, session, "/review/benchmarks/"+dinners+"/release", "label", "2").Expect(http.StatusSeeOther)
		awaitVersion(t, desk, dinners, "2")
		if !desk.Benchmarks(t)[0].Demo {
			t.Error("the new version passes for real")
		}
		desk.Post(t, "/benchmarks/"+dinners+"/correct?"+about, nil, "verdict", "belongs", "reason", "Made up").Expect(http.StatusOK)
		if _, err := desk.Store.RemoveDemo(t.Context()); err != nil {
			t.Fatal(err)
		}
		desk.Do(t, http.MethodGet, waiting.Page(), nil).Expect(http.StatusNotFound)
		desk.Do(t, http.MethodGet, "/review", session.Header).Expect(http.StatusOK, "Nothing is waiting")
	})
}

func TestAModelsNameIsQuotedInTheLog(t *testing.T) {
	t.Parallel()
	desk := dinnerDesk(t, storetest.SQLite(t))
	desk.Approve(t, desk.InReview(t, dinners, `=1+1</script><b>" level=ERROR`, dinnerResults))
	next := exampleBenchmark(t, "descriptors")
	next.Version = "2"
	if _, _, err := desk.Publisher.Stage(t.Context(), next, false); err != nil {
		t.Fatal(err)
	}
	awaitVersion(t, desk, dinners, "2")
	if log := desk.Log.String(); !strings.Contains(log, `scoring =1+1</script><b>\" level=ERROR again"`) {
		t.Errorf("the log is:\n%s", log)
	}
}
