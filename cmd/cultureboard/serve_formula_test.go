package main

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// exampleWith reads a method's example, with one text replaced.
func exampleWith(t *testing.T, method, old, with string) *benchmark.Benchmark {
	t.Helper()
	content := strings.Replace(string(examples.For(method).Benchmark), old, with, 1)
	b, _, err := intake.ReadBenchmark(intake.Bytes("benchmark", []byte(content)), intake.DefaultLimits())
	noErrors(t, err)
	return b
}

func TestAfterAnUpgradeNoSubmissionIsRankedAgainstAnotherFormula(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		const id = "example-descriptors"
		home, results := siteHome{Config: config}, examples.For("descriptors").Results
		home.run(t, "benchmark", "add", example("descriptors", "benchmark.json")).ok(t)
		home.run(t, "entry", "add", "--benchmark", id, "--model", "Made-up A", example("descriptors", "results.jsonl")).ok(t)
		// The site does no background work yet, so its submissions are scored from here.
		submit := func(site *idleSite, model string) webtest.Submission {
			sub := webtest.Decode[webtest.Submission](site.Upload(t, nil, results, "benchmark", id, "model", model).Expect(http.StatusAccepted))
			noErrors(t, site.services.web.Submissions.Score(t.Context(), sub.ID, 1))
			return sub
		}
		earlier := submit(home.serve(t), "Made-up Earlier")
		withdrawn := submit(home.serve(t), "Made-up Withdrawn")
		storetest.ScoredByOlderFormula(t, config, exampleWith(t, "descriptors", "cheese board", "accordion"))
		home.run(t, "maintainer", "list").ok(t) // any start queues the work

		site := home.serve(t)
		site.Post(t, withdrawn.API()+"/withdraw", webtest.Bearer(withdrawn.Token)).Expect(http.StatusOK)
		later := submit(site, "Made-up Later")
		standing := func(sub webtest.Submission) webtest.Row {
			return webtest.Decode[struct{ Standing webtest.Row }](site.Do(t, http.MethodGet, sub.API(), webtest.Bearer(sub.Token))).Standing
		}
		// All sent the same results, so wherever there is a rank, the figure must be the board's.
		isRanked := func(sub webtest.Submission) bool {
			own := standing(sub)
			return own.Rank != nil && *own.Value == *site.Leaderboard(t, id, "").Rows[0].Value
		}
		old := site.Leaderboard(t, id, "")
		if !isRanked(earlier) || standing(later).Rank != nil || *standing(later).Value <= *old.Rows[0].Value {
			t.Errorf("before the board is scored again: %+v and %+v", standing(earlier), standing(later))
		}
		site.Check(t, webtest.Scenario{Path: later.Page(), Says: []string{"cannot be ranked", "Nothing is wrong"}, Omits: []string{"would rank", "Made-up A"}})

		startWork(t, site)
		webtest.Eventually(t, "both have a rank by the new formula", func() bool { return isRanked(later) && isRanked(earlier) })
		if standing(withdrawn).Rank != nil {
			t.Errorf("a submission that keeps its old figures is ranked: %+v", standing(withdrawn))
		}
		if cited := site.Leaderboard(t, id, fmt.Sprint("at=", old.Revision)); !reflect.DeepEqual(cited, old) {
			t.Errorf("the cited revision was %+v and is %+v", old, cited)
		}
		site.Get(t, "/changes").Expect(http.StatusOK, "The formula that scores this benchmark was revised")
	})
}
