package web_test

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

type baselineJSON struct {
	Value, Gap  *float64
	Description string
}

func baselineOf(t *testing.T, site *webtest.Site, benchmarkID, query string) *baselineJSON {
	t.Helper()
	response := site.Get(t, "/api/v1/benchmarks/"+benchmarkID+"/leaderboard?"+query)
	return webtest.Decode[struct{ Baseline *baselineJSON }](response).Baseline
}

// quinces lists "quince" for all of the North's prompts and half of the South's. Alder knows every reference, and Birch none.
func quinces(t *testing.T, id string, restricted bool) benchmark.Bundle {
	bundle := trees(t, alder, birch)
	b := bundle.Benchmark
	b.ID, b.Method, b.Restricted, b.Dimensions = id, "descriptors", restricted, b.Dimensions[:1]
	for i, prompt := range b.Prompts {
		reference := "quince"
		if benchmark.DefaultGroup(prompt.Country) == benchmark.South && prompt.Category == "food" {
			reference = "yam"
		}
		b.Prompts[i].References = map[string][]string{"fit": {reference}}
		for run, said := range (list{reference, "gravel"}) {
			bundle.Runs[run].Samples[i] = sampleOf(t, prompt, descriptors.Evidence{Descriptors: map[string][]string{"fit": {said}}})
		}
	}
	return bundle
}

func TestTheBaselineStandsBesideTheEntriesAndIsNoneOfThem(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, quinces(t, "open", false), quinces(t, "closed", true), trees(t, alder))
	for _, c := range []struct {
		query, shown string
		value, gap   float64
	}{
		{"", "75.0%", 0.75, 0.5},
		{"sort=-value", "75.0%", 0.75, 0.5},
		{"category=food", "50.0%", 0.5, 1},
		{"metric=hal", "25.0%", 0.25, -0.5},
	} {
		baseline, page := baselineOf(t, site, "open", c.query), site.Get(t, "/benchmarks/open?"+c.query)
		if math.Abs(orNaN(baseline.Value)-c.value)+math.Abs(orNaN(baseline.Gap)-c.gap) > 1e-9 || baseline.Gap == nil {
			t.Errorf("?%s: the baseline is %v, with a gap of %v", c.query, orNaN(baseline.Value), orNaN(baseline.Gap))
		}
		if got := page.Texts("tfoot.baseline td.main span, tfoot.baseline th small"); !slices.Equal(got, list{baseline.Description, c.shown}) {
			t.Errorf("?%s: the baseline's row says %q", c.query, got)
		}
		if got := page.Texts("th:has(.shortfall) a.name"); !slices.Equal(got, list{birch}) {
			t.Errorf("?%s: %q are marked as no better than the baseline", c.query, got)
		}
		if chart := page.Page().Find("#chart-scores").Text(); !strings.Contains(chart, `"markLine"`) || !strings.Contains(chart, "Baseline: "+c.shown) {
			t.Errorf("?%s: the chart has no line: %s", c.query, chart)
		}
		if board := site.Leaderboard(t, "open", c.query); board.Total != 2 || len(board.Rows) != 2 {
			t.Errorf("?%s counts %d entries", c.query, board.Total)
		}
		expectOneTable(t, site, "open", c.query)
	}
	site.Get(t, "/benchmarks/open/gap").Expect(http.StatusOK, "Baseline in the North: 100.0%", "Baseline in the South: 50.0%")

	if got := site.Get(t, "/benchmarks/open/method").Texts("#baseline-answer dd"); !slices.Equal(got, list{"quince"}) {
		t.Errorf("the method page gives the answer as %q", got)
	}
	for _, path := range (list{"/benchmarks/closed", "/benchmarks/closed/method", "/api/v1/benchmarks/closed/leaderboard"}) {
		if body := string(site.Get(t, path).Body); strings.Contains(body, "quince") || !strings.Contains(body, "commonest references") {
			t.Errorf("%s gives a restricted reference away, or lacks the baseline", path)
		}
	}

	if baselineOf(t, site, "trees", "") != nil || strings.Contains(site.Get(t, "/benchmarks/trees").Text(), "aseline") {
		t.Error("ratings have a baseline")
	}
	site.Get(t, "/benchmarks/trees/method").Expect(http.StatusOK, "There is none here. Only its raters could say")
}
