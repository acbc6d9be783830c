package web_test

import (
	"math"
	"net/http"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestEveryTableCanBeTakenFromItsPage(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, trees(t, alder, birch, cedar), hostile(t))
	for _, want := range []struct {
		page, column string
		cells        list
		figure       float64
	}{
		{"/benchmarks/trees/countries?category=food", "value", list{"model", alder, "country", "NG"}, 0.4},
		{"/benchmarks/trees/countries", "country_mean", list{"country", "FR"}, 0.7},
		{"/benchmarks/trees/gap", "value", list{"model", alder, "dimension", "all"}, 0.5},
		{"/benchmarks/trees/gap", "value", list{"model", alder, "dimension", "polish"}, -0.5},
		{"/benchmarks/trees/gap", "p", list{"model", alder, "dimension", "all"}, 2.0 / 6},
		{"/benchmarks/trees/metrics?group=south", "value", list{"model", birch, "metric", "score", "scope", "south"}, 0.6},
		{"/benchmarks/trees/metrics", "value", list{"model", "", "metric", "score", "scope", "FR"}, 0.7},
		{"/benchmarks/trees/validity", "rank", list{"analysis", "order", "name", cedar}, 1},
		{"/benchmarks/trees/prompts?limit=3&page=2", "value", list{"prompt", "FR-food-0"}, 0.8},
		{"/benchmarks/hostile/finding?kind=missing&dimension=second&descriptor=Made-up+100%25+%252F+%25zz&page=2", "samples", list{"by", "country", "part", "NG"}, 30},
		{"/entries/{trees}?category=dress", "value", list{"model", cedar, "metric", "score", "dimension", "fit", "scope", "JP"}, 0.7},
		{"/models/made-up-alder", "gap", list{"benchmark", "trees"}, 0.5},
		{"/countries/BR", "value", list{"benchmark", "trees", "model", alder}, 0.4},
		{"/countries/BR", "everywhere", list{"benchmark", "trees", "model", alder}, 0.6},
	} {
		links := site.Get(t, want.page).Page().Find(".downloads a")
		records := site.Get(t, links.Filter(`:contains("CSV")`).AttrOr("href", "/none")).Records()
		if got := csvFigure(t, records, want.column, want.cells...); math.Abs(got-want.figure) > 1e-9 {
			t.Errorf("%s: %s of %q is %g, want %g", want.page, want.column, want.cells, got, want.figure)
		}
		document := webtest.Decode[struct {
			Total  int
			Scores []benchmark.Score
		}](site.Get(t, links.Filter(`:contains("JSON")`).AttrOr("href", "/none")))
		if document.Total+len(document.Scores) != len(records) {
			t.Errorf("%s: the CSV has %d rows, and the JSON %+v", want.page, len(records), document)
		}
	}
	site.Check(t,
		scenario{Path: "/api/v1/benchmarks/trees/leaderboard.tex?group=south", Type: "application/x-tex", Says: list{`\toprule`, cedar + ` & 65.0\% (`, "at=1"}, Omits: list{"North", summary.MadeUp}},
		scenario{Path: "/api/v1/benchmarks/trees/leaderboard.md", Type: "text/markdown", Says: list{"| Rank | Model |", "| 85.0% | 35.0% | +50.0 ("}},
		scenario{Path: "/api/v1/benchmarks/cultivate/leaderboard.md", Type: "text/markdown", Says: list{"**Reported in papers**", "Reported in: "}, Omits: list{"Rank"}},
		scenario{Path: "/api/v1/benchmarks/trees/finding", Status: http.StatusBadRequest, Type: webtest.Problem, Says: list{"?descriptor="}},
	)
}
