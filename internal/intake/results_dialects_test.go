package intake_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/method/registry"
)

func TestLooseValuesAreReadInEveryPlace(t *testing.T) {
	const rated, described = "prompt,sample,rater,alignment,overall,tags,words\n", "prompt,sample,dimension,descriptor\n"
	for name, c := range map[string]struct{ method, content, want, warning string }{
		"a list of facets":      {"facets", "prompt,sample,facet\nfr-describe,0,\"values, cuisine\"", `"facets":["values","cuisine"]`, ""},
		"a printed list":        {"facets", `{"prompt": "fr-describe", "facets": "['values']"}`, `"facets":["values"]`, ""},
		"a list of descriptors": {"descriptors", described + `fr-dinner,0,objects,"['a, b', ""c's""]"`, `["a, b","c's"]`, ""},
		"a comma in one":        {"descriptors", described + `fr-dinner,0,objects,"a, b"`, `["a, b"]`, `line 2: descriptor: "a, b" was read as one text`},
		"a comma in words":      {"ratings", rated + `fr-wedding,0,r,1,,,"a, b"`, `"words":["a","b"]`, `line 2: words: "a, b" was taken apart`},
		"a comma kept":          {"ratings", rated + `fr-wedding,0,r,1,,,"a, b|"`, `"words":["a, b"]`, ""},
		"only empty lists":      {"ratings", rated + `fr-wedding,0,r,,,[],[]`, `"ratings":[]`, ""},
		"a lone rating":         {"ratings", `{"prompt": "fr-wedding", "ratings": {"scores": {"overall": 2}, "tags": "x"}}`, `[{"scores":{"overall":2},"tags":["x"]}]`, ""},
		"NaN as a score":        {"ratings", `{"prompt": "fr-wedding", "ratings": [{"scores": {"overall": NaN}}]}`, `"scores":{}`, "ratings[].scores.overall: NaN"},
		"NA from R":             {"facets", `{"prompt": "fr-describe", "facets": [], "external": {"a": "NA", "b": 1}}`, `"external":{"b":1}`, "external.a: NA"},
		"NaN as an answer": {"questions", `{"prompt": "fr-greeting", "answers": {"who": NaN, "where": 1, "gesture": 1, "wave": 1, "other": null}}`,
			`"who":null`, "answers.who: NaN was read as no value"},
		"None in JSON":      {"descriptors", `{"prompt": "fr-dinner", "descriptors": {"objects": ["None"]}}`, `["None"]`, `"None" counts as a descriptor`},
		"nothing but nulls": {"descriptors", `{"prompt": "fr-dinner", "descriptors": {"x": null}, "excess": {"camel": null}}`, `"fr-dinner"`, ""},
		"a changed rating":  {"ratings", rated + "fr-wedding,0,r,1,,,\nfr-wedding,0,r,0,,,", `{"rater":"r","scores":{"alignment":0}}`, "different ratings on lines 2 and 3"},
		"raters by case":    {"ratings", rated + "fr-wedding,0,aB,1,,,\nfr-wedding,0,Ab,1,,,", `{"rater":"Ab"`, ""},
		"a repeat in a record": {"ratings", `{"prompt": "fr-wedding", "ratings": [{"rater": "r", "scores": {}}, {"rater": "r", "scores": {}}]}`,
			`[{"rater":"r","scores":{}}]`, "the same rating within one line"},
		"an Arabic comma":     {"ratings", rated + "fr-wedding,0,r,1,,explicit، implicit,", `["explicit","implicit"]`, ""},
		"a tab":               {"ratings", rated + "fr-wedding,0,r,1,,explicit\timplicit,", `["explicit","implicit"]`, ""},
		"an Arabic semicolon": {"descriptors", described + "fr-dinner,0,objects,a؛ b", `["a؛ b"]`, "was read as one text"},
		"none as a tag":       {"ratings", rated + "fr-wedding,0,r,1,,none,", `["none"]`, `"none" counts as a tag`},
		"scores in a row": {"ratings", `{"prompt": "fr-wedding", "sample": 0, "rater": "r", "scores": {"alignment": 0, "overall": 2}}`,
			`[{"rater":"r","scores":{"alignment":0,"overall":2}}]`, ""},
		"metadata with a score": {"ratings", zipped("r.csv", rated+"fr-wedding,0,r,1,,,", "img/metadata.jsonl", `{"prompt": "A", "clip_alignment": 1}`),
			`"alignment":1`, ""},
		"nameless raters":    {"ratings", rated + "fr-wedding,0,,1,,,\nfr-wedding,0,,1,,,", `{"alignment":1}},{"scores"`, ""},
		"one model, spelled": {"facets", "prompt,sample,facet,model\nfr-describe,0,values,Made up\nir-describe,0,values,made-up", `"ir-describe"`, "model: is not a field"},
		"a sidecar table": {"ratings", zipped("r.csv", rated+"fr-wedding,0,r,1,,,", "images/metadata.csv", "file_name,prompt\na.png,A wedding"),
			`"alignment":1`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			results, err := readResults(t, c.method, c.content)
			if err != nil {
				t.Fatal(err)
			}
			says(t, written(results.Samples), c.want)
			says(t, results.Warnings, c.warning)
			if len(results.Warnings) != min(len(c.warning), 1) {
				t.Errorf("warnings: %v", results.Warnings)
			}
		})
	}
}

func TestLooseValuesHideNoFault(t *testing.T) {
	for name, c := range map[string]struct{ method, content, want string }{
		"NaN where a value is needed": {"descriptors", `{"prompt": "fr-dinner", "descriptors": {}, "excess": {"beret": NaN, "iron tower": 0}}`,
			"excess.beret: is required, and NaN"},
		"NaN as a key":       {"facets", `{"prompt": "fr-describe", NaN: 1}`, "is not valid JSON"},
		"two models in JSON": {"facets", `{"prompt": "fr-describe", "facets": [], "model": "a"}` + "\n" + `{"prompt": "fr-describe", "Model": "b"}`, `is "b", but line 1 has "a"`},
		"numbered rows":      {"facets", `{"0": {"prompt": "fr-describe", "facets": []}}`, `orient="index"`},
		"lists of columns":   {"facets", `{"prompt": ["fr-describe"], "facets": [[]]}`, "a list for each column"},
		"a broken flat row":  {"facets", `{"prompt": "fr-describe", "facet": "values"}` + "\n{", "line 2: is not valid JSON"},
		"flat, but lacking":  {"questions", `{"prompt": "fr-greeting", "answer": "yes"}`, "its records lack question"},
		"a row among records": {"facets", `{"prompt": "fr-describe", "facet": "values"}` + "\n" + `{"prompt": "ir-describe", "facets": []}`,
			"line 1: facets: is required"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readResults(t, c.method, c.content)
			hasProblems(t, err, c.want)
		})
	}
}

func TestNoMarkOfABlankIsADescriptorInSilence(t *testing.T) {
	for warning, marks := range map[string]string{
		"was read as a blank cell": "Null N/a #n/a undefined NaT",
		"counts as a descriptor":   "none NONE NAN na - (none) nil -nan rice|NA #REF! #VALUE! #NAME? #DIV/0!",
	} {
		for mark := range strings.FieldsSeq(marks) {
			results := must(readResults(t, "descriptors", "prompt,sample,dimension,descriptor\nfr-dinner,0,objects,"+mark))
			says(t, results.Warnings, warning)
		}
	}
}

func TestATagThatOnlyHoldsAnExpectationIsWarnedOf(t *testing.T) {
	for _, tags := range []string{`"explicit implicit"`, `"Explicit/implicit"`, `"[explicit implicit]"`, `["explicit, implicit"]`} {
		results := must(readResults(t, "ratings", `{"prompt": "fr-wedding", "ratings": [{"scores": {}, "tags": `+tags+`}]}`))
		says(t, results.Warnings, "counts as neither explicit nor implicit")
	}
}

func TestTwoModelsAreNeverPooledInSilence(t *testing.T) {
	for _, c := range []struct {
		field, first, second string
		isRefused            bool
	}{
		{"modelName", "a", "b", true}, {"T2I model", "a", "b", true}, {"checkpoint", "a", "b", true},
		{"system", "a", "b", false}, {"LLM", "a", "b", false}, {"generator", "a", "b", false},
		{"variant", "", "b", false}, {"variant", "a", "", false},
	} {
		table := "prompt,facet," + c.field + "\nfr-describe,values," + c.first + "\nir-describe,values," + c.second
		records := strings.ReplaceAll(strings.Join(asJSONRows(table), "\n"), `"facet"`, `"facets"`)
		for _, content := range []string{table, records} {
			results, err := readResults(t, "facets", content)
			both := []string{`is "` + c.second + `", but line`, `has "` + c.first + `"`}
			if c.isRefused {
				says(t, err, append(both, "rename it")...)
			} else {
				says(t, must(results, err).Warnings, both...)
			}
		}
	}
	_, err := readResults(t, "facets", "prompt,facet,variant\nfr-describe,,\nfr-describe,,a\nfr-describe,,b")
	hasProblems(t, err, `line 4: variant: is "b", but line 3 has "a"`)
}

func TestEveryRepeatingRaterIsNamed(t *testing.T) {
	results := must(readResults(t, "ratings", "prompt,rater,overall\n"+strings.Repeat("fr-wedding,a,1\nfr-wedding,b,1\n", 2)))
	says(t, results.Warnings, `"a" and "b" each rated some sample more than once`)
}

func TestAQualtricsExportIsNamedWhateverItsColumns(t *testing.T) {
	const id = `"{""ImportId"":""QID1""}"`
	for _, content := range []string{"Q1,Q2\nHow?,What?\n" + id + "," + id, "prompt,overall\n,How?\n," + id} {
		_, err := readResults(t, "ratings", content)
		says(t, err, "3", "Qualtrics")
	}
}

func TestAMarkThatTheBenchmarkUsesIsAWord(t *testing.T) {
	b := exampleBenchmark(t, "descriptors")
	b.Prompts[0].References["objects"] = []string{"Nan"}
	results := must(intake.ReadResults(file("prompt,sample,dimension,descriptor\nfr-dinner,0,objects,nan"), b, intake.DefaultLimits()))
	says(t, written(results.Samples), `["nan"]`)
	says(t, results.Warnings, "counts as a descriptor")
}

func TestABenchmarkTakesListsOfOneAndNaN(t *testing.T) {
	const form = `{"format": 1, "id": "a", "version": "1", "title": "A", "modality": "image", "method": "descriptors",
		"caveats": <"Few, and made up.">, "dimensions": [{"id": "objects"}], "countries": {"FR": {"stereotypes": <"beret">, "distance": ABSENT}},
		"prompts": [{"id": "p", "country": "FR", "text": "T", "references": {"objects": <"bread">PADDING}}]}`
	read := func(replacements ...string) (*benchmark.Benchmark, []benchmark.Problem) {
		b, warnings, err := intake.ReadBenchmark(file(strings.NewReplacer(replacements...).Replace(form)), intake.DefaultLimits())
		return must(b, err), warnings
	}
	want, _ := read("<", "[", ">", "]", "ABSENT", "null", "PADDING", "")
	got, warnings := read("<", "", ">", "", "ABSENT", "NaN", "PADDING", `, "attire": null`)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	says(t, warnings, "countries.FR.distance: NaN was read as no value")
}

// asJSONRows leaves out blank cells, so that the records' keys differ.
func asJSONRows(table string) (records []string) {
	rows := rowsOf(table)
	for _, row := range rows[1:] {
		cells := map[string]string{}
		for i, cell := range row {
			if cell != "" {
				cells[rows[0][i]] = cell
			}
		}
		records = append(records, string(must(json.Marshal(cells))))
	}
	return records
}

func TestEveryMethodsRowsMayBeJSON(t *testing.T) {
	for _, method := range registry.Names() {
		records := asJSONRows(exampleTable(method))
		givesTheExample(t, method, "JSON Lines", strings.Join(records, "\n"))
		givesTheExample(t, method, "an array in a zip", zipped("rows.json", "["+strings.Join(records, ",")+"]"))
	}
}

func TestAReaderOfTablesAloneTakesJSONRows(t *testing.T) {
	var got [][]string
	reader := fileformat.Reader{
		Limits:   fileformat.Limits{RecordBytes: 1000, Depth: 5, TextBytes: 1000, UnpackedBytes: 1000},
		Problems: &benchmark.Problems{},
		Table: func(table *fileformat.Table) error {
			got = append(got, table.Header)
			return table.EachRow(func(_ int, cells []string) error {
				got = append(got, cells)
				return nil
			})
		},
	}
	must(0, reader.Read(strings.NewReader(`{"Land": "FR", "tags": ["a", "b"]}`+"\n"+`{"land": null, "by": {"clip": 0.5}}`)))
	if want := [][]string{{"Land", "tags", "by.clip"}, {"FR", `["a","b"]`, ""}, {"", "", "0.5"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFileThatFitsAnotherBenchmarkSaysSo(t *testing.T) {
	site := map[string]*benchmark.Benchmark{}
	for _, method := range registry.Names() {
		site["example-"+method] = exampleBenchmark(t, method)
	}
	check := intake.Check{Others: func() (map[string]*benchmark.Benchmark, error) { return site, nil }}
	refusal := func(content string) string {
		_, err := check.ReadResults(t.Context(), file(content), site["example-questions"], intake.DefaultLimits())
		return err.Error()
	}
	for _, method := range []string{"descriptors", "facets", "ratings"} {
		table := exampleTable(method)
		for _, content := range []string{string(examples.For(method).Results), table, zipped("r.csv", table), workbook(rowsOf(table), nil)} {
			says(t, refusal(content), "checked against the benchmark example-questions", "fit example-"+method+".")
		}
	}
	if said := refusal(`{"prompt": "fr-greeting", "answers": {}}`) + refusal(`{"prompt": "nowhere", "facets": []}`); strings.Contains(said, " fit ") {
		t.Error(said)
	}
}
