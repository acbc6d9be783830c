package intake_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
)

func template(b *benchmark.Benchmark, format string) string {
	var content strings.Builder
	must(0, intake.WriteTemplate(&content, b, format))
	return content.String()
}

func TestAFilledInTemplateReadsBack(t *testing.T) {
	for method, c := range map[string]struct{ column, cell, blank, filled, want string }{
		"descriptors": {"descriptor", "rug", `\[\]`, `["rug"]`, `"descriptors":{"objects":["rug"],"setting":["rug"]}`},
		"facets":      {"facet", "values", `\[\]`, `["values"]`, `"facets":["values"]`},
		"questions":   {"answer", "1", `null`, `1`, `"answers":{"gesture":1,"wave":1,"where":1,"who":1}`},
		"ratings":     {"overall", "4", `"overall":null`, `"overall":4`, `"ratings":[{"scores":{"overall":4}}]`},
	} {
		b := exampleBenchmark(t, method)
		b.Prompts[0].ID, b.Prompts[0].Text = "-1+1", "=1+1"
		rows := rowsOf(strings.TrimPrefix(template(b, "csv"), "\uFEFF"))
		if !slices.Equal(rows[1][:3], []string{"'-1+1", "0", "'=1+1"}) {
			t.Errorf("%s: the first row is %q", method, rows[1])
		}
		for _, row := range rows[1:] {
			row[slices.Index(rows[0], c.column)] = c.cell
		}
		for _, content := range []string{textOf(rows, ','), regexp.MustCompile(c.blank).ReplaceAllString(template(b, "jsonl"), c.filled)} {
			results, err := intake.ReadResults(file(content), b, intake.DefaultLimits())
			if err != nil {
				t.Fatal(method, err)
			}
			if got := written(results.Samples); strings.Count(got, c.want) != len(b.Prompts) || results.Samples[0].Prompt != "-1+1" || len(results.Warnings) > 0 {
				t.Errorf("%s: got %s%v", method, got, results.Warnings)
			}
		}
	}
	if err := intake.WriteTemplate(&strings.Builder{}, exampleBenchmark(t, "facets"), "pdf"); benchmark.CodeOf(err) != benchmark.Invalid {
		t.Error(err)
	}
}

func TestARatingSheetKeepsADimensionApartFromAColumnOfItsName(t *testing.T) {
	b := exampleBenchmark(t, "ratings")
	b.Dimensions[1].ID = "text"
	sheet := template(b, "csv")
	if header, _, _ := strings.Cut(sheet, "\n"); header != "\uFEFFprompt,sample,prompt_text,media,rater,alignment,scores.text,tags,words,comment" {
		t.Fatalf("the header is %q", header)
	}
	results := must(intake.ReadResults(file(strings.Replace(sheet, ",,,,,,,\n", ",,3.0,,4,,,\n", 1)), b, intake.DefaultLimits()))
	if got := written(results.Samples); !strings.Contains(got, `[{"rater":"3","scores":{"text":4}}]`) || strings.Count(got, `"ratings":[]`) != len(b.Prompts)-1 {
		t.Error(got)
	}
}

func TestAnUntouchedTemplateIsRefused(t *testing.T) {
	for _, method := range registry.Names() {
		for _, format := range []string{"csv", "jsonl"} {
			_, err := readResults(t, method, template(exampleBenchmark(t, method), format))
			hasProblems(t, err, "is the template with nothing filled in")
		}
	}
	for method, isResult := range map[string]bool{"ratings": false, "facets": true} {
		b := exampleBenchmark(t, method)
		b.Modality = "text"
		var samples []benchmark.Sample
		for _, id := range b.PromptIDs() {
			samples = append(samples, benchmark.Sample{Prompt: id, ID: "0", Text: "A made-up answer"})
		}
		var sheet strings.Builder
		must(0, intake.WriteSheet(&sheet, b, samples))
		if _, err := readResults(t, method, sheet.String()); (err == nil) != isResult {
			t.Errorf("%s with texts and no evidence: %v", method, err)
		}
	}
}
