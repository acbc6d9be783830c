package web_test

import (
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestARestrictedBenchmarksTemplateHoldsOnlyIDs(t *testing.T) {
	t.Parallel()
	site, b := webtest.StartFull(t, storetest.SQLite(t)), exampleBenchmark(t, "questions")
	b.Restricted = true
	site.Add(t, benchmark.Bundle{Benchmark: b})
	for _, format := range []string{"csv", "jsonl"} {
		text := site.Get(t, "/api/v1/benchmarks/"+b.ID+"/template."+format).Expect(http.StatusOK, "fr-greeting", "gesture").Text()
		if strings.Contains(text, b.Prompts[0].Text) || strings.Contains(text, b.Prompts[0].Questions[0].Text) {
			t.Errorf("the template passes the benchmark on: %s", text)
		}
	}
}
