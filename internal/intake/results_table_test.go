package intake_test

import (
	"encoding/csv"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
)

func textOf(rows [][]string, separator rune) string {
	var text strings.Builder
	out := csv.NewWriter(&text)
	out.Comma = separator
	must(0, out.WriteAll(rows))
	return text.String()
}

func TestEveryWayOfSavingATableGivesTheSameSamples(t *testing.T) {
	for _, method := range registry.Names() {
		clean := exampleTable(method)
		header, body, _ := strings.Cut(clean, "\n")
		semicolons := regexp.MustCompile(`(\d)\.(\d)`).ReplaceAllString(textOf(rowsOf(clean), ';'), "$1,$2")
		for form, content := range map[string]string{
			"it is":               clean,
			"decimal commas":      "sep=;\r\n" + strings.NewReplacer("yes", "WAHR", ";no", ";FALSCH", "\n", "\r\n").Replace(semicolons),
			"Unicode text":        must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(textOf(rowsOf(clean), '\t'))),
			"titled":              "[Made-up run], second try\n\n,,\n" + clean + ",,\n\n",
			"padded":              strings.ReplaceAll(strings.ToUpper(header)+"\n"+strings.ReplaceAll(body, "fr-", "FR-"), ",", " , "),
			"floats for ids":      regexp.MustCompile(`(?m)^([a-z-]+,\d),`).ReplaceAllString(clean, "$1.0,"),
			"an index and a note": ",note," + header + "\n" + regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(body, "7,seen,$1"),
			"ended by separators": header + "\n" + strings.ReplaceAll(body, "\n", ",\n"),
			"short rows":          regexp.MustCompile(`,+\n`).ReplaceAllString(clean, "\n"),
			"R's blanks":          strings.ReplaceAll(clean, ",\n", ",NA\n"),
			"joined files":        header + "\n" + strings.Replace(body, "\n", "\n\uFEFF"+header+"\n", 1),
			"gzip":                gzipped(clean),
			"xlsx":                workbook(rowsOf(clean), nil),
			"gzipped xlsx":        gzipped(workbook(rowsOf(clean), nil)),
		} {
			givesTheExample(t, method, form, content)
		}
	}
}

func TestASamplesRowsMayStandAnywhere(t *testing.T) {
	b, rows := exampleBenchmark(t, "questions"), rowsOf(exampleTable("questions"))
	want := must(readResults(t, "questions", exampleTable("questions")))
	rapid.Check(t, func(t *rapid.T) {
		shuffled := slices.Concat(rows[:1], rapid.Permutation(rows[1:]).Draw(t, "rows"))
		if got, err := intake.ReadResults(file(textOf(shuffled, ',')), b, intake.DefaultLimits()); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatal(got, err)
		}
	})
}

func TestColumnsThatDescribeTheSample(t *testing.T) {
	results := must(readResults(t, "facets", `prompt;sample;facet;text;human;External.CLIP;refused;media;seed
fr-describe;1,0;cuisine;"Made-up;
text";1,250;;FALSE;;5
ir-describe;0;;;;;TRUE;;5
fr-describe;1;values;;1.25;0,125;0;https://example.org/a.png;6`))
	const want = `{"prompt":"fr-describe","sample":"1","media":"https://example.org/a.png","text":"Made-up;\ntext","human":1.25,"external":{"CLIP":0.125},"facets":["cuisine","values"]}
{"prompt":"ir-describe","sample":"0","refused":true}
`
	if got := written(results.Samples); got != want || fmt.Sprint(results.Warnings) != "[line 1: seed: is not a field of this format and was ignored]" {
		t.Errorf("got %s%v", got, results.Warnings)
	}
}

func TestProblemsOfTablesNameTheRowAndColumn(t *testing.T) {
	for name, c := range map[string]struct {
		method, content string
		want            []string
	}{
		"descriptors": {"descriptors", `prompt,sample,dimension,descriptor,stereotype,excess,human
fr-dinner,0,setting,rug,,,1
fr-diner,0,setting,rug,,,
fr-dinner,0,seting,rug,,,2
fr-dinner,0,,rug,,,
,0,setting,rug,,,
fr-dinner,0,,,beret,1.5,
fr-dinner,0,,,iron towr,0,
fr-dinner,0,,,beret,,`, []string{
			`line 3: prompt: …value: "fr-dinner"`, `line 4: human: is "2", but line 2 has "1"`, `line 4: dimension: …value: "setting"`,
			"line 5: dimension: is required", "line 6: prompt: is required", "line 7: excess: 1.5 is out of range", `line 7: excess: lacks "iron tower"`,
			`line 8: stereotype: …value: "iron tower"`, "line 9: stereotype: needs a score",
		}},
		"questions": {"questions", "prompt,sample,question,answer\nfr-greeting,0,who,yes\nfr-greeting,0,where,9\nfr-greeting,0,WHO,no\nfr-greeting,0,wav,no", []string{
			`line 2: question: lacks "gesture" and "wave"`, "line 3: answer: 9 is out of range", `line 4: question: "WHO" is given twice`, `line 5: question: …value: "wave"`,
		}},
		"ratings": {"ratings", "prompt,sample,overall,external.clip\nfr-wedding,0,5,\nfr-wedding,0,6,\"1,250\"",
			[]string{"line 3: external.clip: …two ways", `line 3: overall: 6 is out of range`}},
		"an unquoted decimal comma": {"ratings", "prompt,sample,alignment,overall,tags,words\nfr-wedding,0,0,5,3,,\nfr-wedding,0,1,3,,", []string{"line 2: has 7 cells"}},
		"a misnamed dimension":      {"ratings", "prompt,sample,alignmnet,overall\nfr-wedding,0,1,5", []string{`line 1: alignmnet: …value: "alignment"`}},
		"no dimension":              {"ratings", "prompt,sample,score\nfr-wedding,0,1", []string{"line 1: needs at least one of the columns alignment and overall"}},
		"a misnamed sample column":  {"facets", "prompt,sample_id,facet\nfr-describe,1,values", []string{`line 1: sample_id: …value: "sample"`}},
		"a sample left blank":       {"facets", "prompt,sample,facet\nfr-describe,0,values\nfr-describe,,cuisine", []string{"line 3: sample: is blank, but line 2"}},
		"a column twice":            {"facets", "prompt,sample,facet,Facet\nfr-describe,0,values,", []string{"line 1: facet: heads two columns"}},
		"another method's table":    {"facets", "Made-up\nprompt,sample,question,answer", []string{"line 2: has no header row…lacks facet"}},
		"only a header":             {"facets", "prompt,sample,facet\n", []string{"has no records"}},
		"an old workbook":           {"facets", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\x00\x00", []string{"save it as xlsx"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readResults(t, c.method, c.content)
			hasProblems(t, err, c.want...)
		})
	}
}

func TestLimitsHoldForTables(t *testing.T) {
	b, limits := exampleBenchmark(t, "facets"), intake.DefaultLimits()
	limits.Samples, limits.RecordBytes = 2, 100
	_, err := intake.ReadResults(file(exampleTable("facets")), b, limits)
	hasProblems(t, err, "line 5: there are more than 2 samples")
	_, err = intake.ReadResults(file("prompt,sample,facet\n"+strings.Repeat("fr-describe,0,cuisine\n", 20)), b, limits)
	hasProblems(t, err, "line 2: …over the limit of 100 bytes")
}

func TestIDsSurviveASpreadsheet(t *testing.T) {
	b := exampleBenchmark(t, "facets")
	b.Prompts = slices.Concat(b.Prompts, b.Prompts[:2])
	for i, id := range []string{"007", "01", "1", "1.10", "466"} {
		b.Prompts[i].ID = id
	}
	results := must(intake.ReadResults(file("prompt,facet\n7,\n01,\n1.1,\n466.0,"), b, intake.DefaultLimits()))
	var got []string
	for _, sample := range results.Samples {
		got = append(got, sample.Prompt)
	}
	if !slices.Equal(got, []string{"007", "01", "1.10", "466"}) {
		t.Errorf("got %q", got)
	}
	_, err := intake.ReadResults(file("prompt,facet\n1.0,\n466.000,"), b, intake.DefaultLimits())
	hasProblems(t, err, "line 2: prompt: unknown", "line 3: prompt: unknown")
}
