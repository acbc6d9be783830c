package web_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/publish"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// interrupter runs at each line of progress.
type interrupter func()

func (i interrupter) Write(line []byte) (int, error) { i(); return len(line), nil }

func TestReadersSeeTheOldVersionWholeUntilTheNewOneIsDone(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		const id, table = "example-questions", "/api/v1/benchmarks/example-questions/leaderboard"
		site, next := webtest.StartFull(t, database), exampleBenchmark(t, "questions")
		site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "questions")})
		results := examples.For("questions").Results
		french, _, _ := strings.Cut(string(results), "\n")
		site.Approve(t, site.InReview(t, id, alder, results))
		site.Approve(t, site.InReview(t, id, birch, []byte(french)))
		late := site.InReview(t, id, cedar, []byte(french))
		old := everyScore(t, defaultBoard(t, site, id))

		next.Prompts[0].Questions[2].Weight = 9
		next.Prompts[1].Questions = append(next.Prompts[1].Questions, benchmark.Question{ID: "tea", Dimension: "context", Text: "Is tea served?"})
		if _, err := site.Publisher.Apply(t.Context(), publish.Change{BenchmarkID: id, Version: next}); err == nil || !strings.Contains(err.Error(), "ir-greeting") {
			t.Errorf("a changed file under its old label: %v", err)
		}
		// With no task, the server leaves this version to the test.
		next.Version = "2"
		versionID, err := site.Store.AddVersion(t.Context(), next, false, "Made up.")
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		looks, scorer := 0, *site.Publisher
		scorer.Progress = interrupter(func() {
			if everyScore(t, defaultBoard(t, site, id)) != old || site.Do(t, http.MethodGet, table+"?version=2", nil).Status == http.StatusOK {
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
		site.Get(t, "/benchmarks/"+id).Expect(http.StatusOK, alder, "does not fit this version", "tea")
		site.Get(t, "/benchmarks/"+id+"/versions").Expect(http.StatusOK, "From version 1 to 2", "ir-greeting")

		// What was scored on the old version joins the new one with the new figures.
		site.Get(t, late.Page()).Expect(http.StatusOK, "scored again on version 2")
		site.Approve(t, late)
		value := func(query, model string) string {
			for _, row := range site.Leaderboard(t, id, "country=FR"+query).Rows {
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

func TestAModelsNameIsQuotedInTheLog(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	site.Approve(t, site.InReview(t, dinners, `=1+1</script><b>" level=ERROR`, dinnerResults))
	next := exampleBenchmark(t, "descriptors")
	next.Version = "2"
	if _, _, err := site.Publisher.Stage(t.Context(), next, false); err != nil {
		t.Fatal(err)
	}
	awaitVersion(t, site, dinners, "2")
	if log := site.Log.String(); !strings.Contains(log, `scoring =1+1</script><b>\" level=ERROR again"`) {
		t.Errorf("the log is:\n%s", log)
	}
}
