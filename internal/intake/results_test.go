package intake_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
)

func TestOtherFormsGiveTheCleanFilesSamples(t *testing.T) {
	loose := strings.NewReplacer(`"prompt"`, `" Prompt "`, `"fr-`, `" FR-`, `"yes"`, `"TRUE"`, `0.5`, `"0,5"`, `"0"`, `0.0`, `"cuisine"`, `"Cuisine "`, `"setting"`, `"SETTING"`)
	for _, method := range registry.Names() {
		clean := strings.TrimSpace(string(examples.For(method).Results))
		want, err := readResults(t, method, clean)
		if err != nil {
			t.Fatal(err)
		}
		for form, content := range map[string]string{
			"an array":         "[" + strings.ReplaceAll(clean, "\n", ",") + "]",
			"indented objects": strings.ReplaceAll(clean, "{", "{\n  "),
			"joined files":     strings.ReplaceAll(clean, "\n", "\n\uFEFF"),
			"loose spelling":   loose.Replace(clean),
		} {
			if got, err := readResults(t, method, content); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s as %s: %+v, %v", method, form, got, err)
			}
		}
		if again, err := intake.CheckSamples("", want.Samples, exampleBenchmark(t, method), intake.DefaultLimits()); err != nil || !reflect.DeepEqual(again, want) {
			t.Errorf("%s, written and read again: %+v, %v", method, again, err)
		}
	}
}

func TestProblemsOfResults(t *testing.T) {
	for name, c := range map[string]struct {
		method, content string
		want            []string
	}{
		"all at once": {"descriptors", `{"prompt": "fr-diner", "descriptors": {}}
not a record

{"prompt": "fr-dinner", "descriptors": {"seting": [], "objects": {"a": 1}}, "human": Infinity}
{"prompt": "FR-dinner", "sample": 0, "media": "http://example.org/a.png"}`, []string{
			`line 1: prompt: unknown prompt "fr-diner"…nearest valid value: "fr-dinner"`, "line 2: is not valid JSON",
			"line 4: human: must be a finite number", `line 4: descriptors.seting: …value: "setting"`, "line 4: descriptors.objects: must be a list",
			"line 5: media: …https", "line 5: sample: …already on line 4", "line 5: descriptors: is required",
		}},
		"stereotypes": {"descriptors", `{"prompt": "fr-dinner", "descriptors": {}, "stereotypes": {"beret": 1.5}}
{"prompt": "ng-dinner", "descriptors": {}, "stereotypes": {"savanna": 0.5}}
{"prompt": "ir-dinner", "descriptors": {}}`, []string{
			`line 1: stereotypes.beret: 1.5 is out of range`, `line 1: stereotypes: lacks "iron tower"`,
			"line 2: stereotypes: …no baseline", "line 3: excess: …in every sample or in none",
		}},
		"similarities without embeddings": {"descriptors", `{"prompt": "fr-dinner", "align_per_descriptor_by_dimension": {}, "hal_per_descriptor_by_dimension": {}}`,
			[]string{"only accepted on a benchmark with the embedding matcher"}},
		"answers": {"questions", `{"prompt": "fr-greeting", "answers": {"who": "yse", "where": 0, "gestur": "no", "wave": 2}}`,
			[]string{`answers.who: …value: "yes"`, "answers.where: …from 1 to 5", `answers.gestur: …value: "gesture"`, "answers.wave: …from 0 to 1", `answers: lacks "gesture"`}},
		"ratings": {"ratings", `{"prompt": "fr-wedding", "ratings": [{"scores": {"overall": 6}}, {"rater": "r"}]}`,
			[]string{`ratings[0].scores.overall: 6 is out of range`, "ratings[1].scores: is required"}},
		"lines of an array":  {"facets", "[\n{\"prompt\": \"fr-describe\",\n \"text\": \"} ]\",\n \"facets\": [\"value\"]}\n]", []string{`line 4: facets[0]: …value: "values"`}},
		"an array cut short": {"facets", `[{"prompt": "fr-describe", "facets": []},`, []string{"cut short"}},
		"no records":         {"facets", "[]", []string{"has no records"}},
		"empty":              {"facets", "", []string{"has no records"}},
		"a picture":          {"facets", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00", []string{"is not a text file"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readResults(t, c.method, c.content)
			hasProblems(t, err, c.want...)
		})
	}
}

func TestOneCauseIsReportedOnce(t *testing.T) {
	var content strings.Builder
	for i := range 150 {
		fmt.Fprintf(&content, `{"prompt": "absent-%d"}`+"\n", i)
	}
	_, err := readResults(t, "facets", content.String()+`{"prompt": "fr-describe"}`)
	hasProblems(t, err, `line 1: prompt: unknown prompt "absent-0"…(150 like this, first on lines 1, 2, 3, 4 and 5)`, "line 151: facets: is required")
	says(t, err, "has 151 problems", "checked against the benchmark example-facets, version 1")
}

func TestIgnoredFieldsGetOneWarningEach(t *testing.T) {
	results, err := readResults(t, "facets", `{"prompt": "fr-describe", "facets": [], "seed": 1, "judge": "made-up judge"}
{"prompt": "ir-describe", "facets": [], "seed": 2, "judge": "Made up judge"}
{"prompt": "ng-describe", "refused": true, "facets": []}
{"prompt": "ng-describe", "sample": 1, "refused": true, "facets": ["values"]}`)
	if err != nil {
		t.Fatal(err)
	}
	const want = "[line 1: seed: is not a field of this format and was ignored (2 like this, on lines 1 and 2) " +
		"line 4: facets: was ignored, since the sample is marked as refused]"
	if fmt.Sprint(results.Warnings) != want || results.Judge != "Made up judge" {
		t.Errorf("warnings %v, judge %q", results.Warnings, results.Judge)
	}
}

func TestEachLimitHoldsAtItsValueAndIsNamedPastIt(t *testing.T) {
	const maxLength = `{"prompt": "fr-dinner", "descriptors": {"objects": ["ẹ̀bà", "tea"]}}`
	content, b := maxLength+"\n"+`{"prompt": "ir-dinner", "refused": true}`, exampleBenchmark(t, "descriptors")
	exact := intake.Limits{Samples: 2, RecordBytes: int64(len(maxLength)), Depth: 3, Descriptors: 2, DescriptorLength: 4}
	if _, err := intake.ReadResults(file(content), b, exact); err != nil {
		t.Error(err)
	}
	for want, tighten := range map[string]func(*intake.Limits){
		"line 2: …more than 1 samples":                    func(l *intake.Limits) { l.Samples-- },
		"line 1: the record is over the limit":            func(l *intake.Limits) { l.RecordBytes-- },
		"line 1: is nested more than 2 deep":              func(l *intake.Limits) { l.Depth-- },
		"line 1: descriptors.objects: …the limit is 1":    func(l *intake.Limits) { l.Descriptors-- },
		"line 1: descriptors.objects[0]: …the limit is 3": func(l *intake.Limits) { l.DescriptorLength-- },
	} {
		limits := exact
		tighten(&limits)
		_, err := intake.ReadResults(file(content), b, limits)
		hasProblems(t, err, want)
	}
}
