package intake_test

import (
	"reflect"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
)

const (
	figuresHeader = "model,metric,dimension,scope,value,source\n"
	cleanFigures  = figuresHeader + "Made-up A,score,alignment,FR,0.75,Made-up paper\nMade-up A,miss,all,south,0.5,Made-up paper\n"
)

func readReported(t *testing.T, content, only string) ([]benchmark.ReportedEntry, []benchmark.Problem, error) {
	t.Helper()
	known := map[string]*benchmark.Benchmark{"example-ratings": exampleBenchmark(t, "ratings"), "example-facets": exampleBenchmark(t, "facets")}
	return intake.ReadReported(file(content), known, only, intake.DefaultLimits())
}

func TestTablesAsSpreadsheetsSaveThem(t *testing.T) {
	want := []benchmark.ReportedEntry{{BenchmarkID: "example-ratings", Details: benchmark.Details{Model: "Made-up A"}, Scores: []benchmark.Score{
		{Metric: "score", Dimension: "alignment", Scope: "FR", Value: 0.75, Source: "Made-up paper"},
		{Metric: "miss", Dimension: "all", Scope: "south", Value: 0.5, Source: "Made-up paper"},
	}}}
	for name, replace := range map[string][]string{
		"clean":                         {},
		"semicolons and decimal commas": {",", ";", "0.", "0,"},
		"tabs":                          {",", "\t"},
		"title and blank rows":          {"model", "Table 1,,\n,,,\nmodel"},
		"case and padding":              {"model", " MODEL ", "south", "South ", "score", "Score", "A,miss", "a,miss"},
		"a spare column":                {"source\n", "source,remark\n"},
		"a country by name":             {"FR", "France"},
		"all for the first dimension":   {"alignment", "all"},
		"full-width digits":             {"0.75", "０．７５"},
		"joined to itself":              {cleanFigures, cleanFigures + cleanFigures},
	} {
		if got, _, err := readReported(t, strings.NewReplacer(replace...).Replace(cleanFigures), "example-ratings"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestRowsCanNameTheirBenchmark(t *testing.T) {
	const table = "benchmark," + figuresHeader + "example-ratings,Made-up A,miss,all,all,0.5,Made up\nexample-facets,Made-up A,pearson,all,all,−0.5,Made up\n"
	if both, _, err := readReported(t, table, ""); err != nil || len(both) != 2 || both[1].Scores[0].Value != -0.5 {
		t.Errorf("%+v, %v", both, err)
	}
	if one, warnings, err := readReported(t, table, "example-facets"); err != nil || len(one) != 1 || len(warnings) != 1 {
		t.Errorf("%+v, %v, %v", one, warnings, err)
	}
}

func TestProblemsOfReportedFigures(t *testing.T) {
	for content, want := range map[string][]string{
		cleanFigures + "B,scor,all,all,n/a,S\nB,score,overal,gap,75,\nB,miss,all,Japan,0.5,S\nmade up a,score,all,FRA,0.7,S\nB,miss,all,all,0,5,S\n": {
			`line 4: metric: …value: "score"`, "line 4: value: must be a number",
			"line 5: scope: cannot be gap", "line 5: source: is required", `line 5: dimension: …value: "overall"`, "line 5: value: 75 is out of range",
			"line 6: scope: Japan is not among", "line 7: value: …already on line 2", "line 8: has 7 cells",
		},
		figuresHeader + "B,miss,all,all,0.5,\"S\nC,miss,all,all,0.5,S\n": {"line 2: has a quote that is not closed"},
		"Table 1\nmodel;metric;dimension;scope;score;source\n":           {"line 2: has no header row…this row lacks value"},
		figuresHeader: {"has no figures"},
	} {
		_, _, err := readReported(t, content, "example-ratings")
		hasProblems(t, err, want...)
	}
}

func TestReportedFiguresMayBePacked(t *testing.T) {
	b := exampleBenchmark(t, "ratings")
	read := func(content string) []benchmark.ReportedEntry {
		reports, _, err := intake.ReadReported(file(content), map[string]*benchmark.Benchmark{b.ID: b}, b.ID, intake.DefaultLimits())
		return must(reports, err)
	}
	book := workbook(rowsOf(cleanFigures), nil)
	for _, content := range []string{gzipped(cleanFigures), book, gzipped(book)} {
		if got := read(content); !reflect.DeepEqual(got, read(cleanFigures)) {
			t.Errorf("got %+v", got)
		}
	}
}
