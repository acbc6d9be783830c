package web_test

import (
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/questions"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// naysayer has a judge that answers no to everything, about four samples of each of 16 prompts.
func naysayer(t *testing.T, id string, restricted bool) benchmark.Bundle {
	b := trees(t).Benchmark
	b.ID, b.Method, b.Restricted = id, "questions", restricted
	run := benchmark.Run{Details: benchmark.Details{Model: alder}}
	for i, prompt := range b.Prompts {
		b.Prompts[i].Questions = []benchmark.Question{
			{ID: "a", Dimension: "fit", Text: "Is it <b>apt</b>?"}, {ID: "b", Dimension: "polish", Text: "Is it smudged?", Expect: "no"},
		}
		for _, sampleID := range (list{"0", "1", "2", "3"}) {
			sample := sampleOf(t, prompt, questions.Evidence{Answers: map[string]*float64{"a": new(0.0), "b": new(0.0)}})
			sample.ID = sampleID
			run.Samples = append(run.Samples, sample)
		}
	}
	return benchmark.Bundle{Benchmark: b, Runs: []benchmark.Run{run}}
}

func TestValidityWarnsOfOneSidedAnswers(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.StartFull(t, config)
		site.Add(t, naysayer(t, "open", false), naysayer(t, "closed", true))
		// An earlier release stored an analysis that knows of no such warning.
		if err := site.Store.AddAnalysis(t.Context(), defaultBoard(t, site, "open").Revision.ID, "validity/2", []byte("{}")); err != nil {
			t.Fatal(err)
		}
		site.Get(t, "/benchmarks/open/validity").Expect(http.StatusOK,
			"The judge of "+alder+" answered “no” 128 of 128 times, and 64 of 64 times where another answer was expected.",
			"one answer, on 1 question", "Is it <b>apt</b>?", "expected answer, on 1 question", "the models may really pass")
		var lines list
		for _, row := range site.Get(t, "/api/v1/benchmarks/open/validity.csv").Records() {
			if row["warning"] != "" {
				lines = append(lines, strings.Join(list{row["analysis"], row["question"], row["answer"], row["count"], row["n"], row["as_expected"]}, ","))
			}
		}
		const want = "one_sided_judge,,no,128,128,64 one_sided_question,Is it <b>apt</b>?,no,64,64,0 one_sided_question,Is it smudged?,no,64,64,64"
		if got := strings.Join(lines, " "); got != want {
			t.Errorf("the table warns of %s", got)
		}
		for _, path := range (list{"/api/v1/benchmarks/closed/validity", "/api/v1/benchmarks/closed/validity.csv"}) {
			if body := string(site.Get(t, path).Body); strings.Contains(body, "smudged") || !strings.Contains(body, "one_sided_question") {
				t.Errorf("%s gives a restricted question away, or lacks the warning", path)
			}
		}
	})
}

func TestValidityWarnsOfTheJudgeOfExposingBlindspots(t *testing.T) {
	t.Parallel()
	bundles := webtest.OpenData(t, "ecb")
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, bundles...)
	var page *webtest.Response
	webtest.Eventually(t, "the analysis", func() bool {
		page = site.Get(t, "/benchmarks/ecb/validity")
		return page.Page().Find("#one-sided").Length() > 0
	})
	page.Expect(http.StatusOK, "answered “no” 7,526 of 9,336 times", "Does the image match the prompt: …?", "623 of 624")
	if baseline := baselineOf(t, site, "ecb", ""); orNaN(baseline.Value) != 0.5 {
		t.Errorf("always answering no earns %v", orNaN(baseline.Value))
	}
}
