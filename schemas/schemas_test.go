package schemas_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/demo"
	"cultureboard/internal/dataset/papers"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
	"cultureboard/schemas"
)

func validator(t *testing.T, schema []byte) func(document []byte) error {
	t.Helper()
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", parsed); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(document []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
		if err != nil {
			t.Fatal(err)
		}
		return compiled.Validate(value)
	}
}

func TestEverythingShippedFitsTheSchemas(t *testing.T) {
	validBenchmark, validRecord := validator(t, schemas.Benchmark), validator(t, schemas.Results)
	check := func(name string, benchmarkFile, results []byte) {
		if err := validBenchmark(benchmarkFile); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for record := range bytes.Lines(results) {
			if err := validRecord(record); err != nil {
				t.Fatalf("%s: %s%v", name, record, err)
			}
		}
	}
	for _, method := range registry.Names() {
		check(method, examples.For(method).Benchmark, examples.For(method).Results)
	}
	for _, file := range papers.Benchmarks() {
		check(file.Name, file.Content, nil)
	}
	bundles, err := demo.Bundles()
	if err != nil {
		t.Fatal(err)
	}
	for _, bundle := range bundles {
		file, err := json.Marshal(bundle.Benchmark)
		if err != nil {
			t.Fatal(err)
		}
		var results bytes.Buffer
		for _, run := range bundle.Runs {
			if err := benchmark.WriteResults(&results, run.Samples); err != nil {
				t.Fatal(err)
			}
		}
		check(bundle.Benchmark.ID, file, results.Bytes())
	}
}

func TestTheBenchmarkSchemaAndIntakeAgree(t *testing.T) {
	const file = `{"format": 1, "id": "made-up", "version": "1", "title": "Made up", "modality": "text", "method": "ratings",
		"dimensions": [{"id": "fit"}], "protocol": {}, "prompts": [{"id": "a", "country": "NG", "text": "A"}]}`
	valid := validator(t, schemas.Benchmark)
	for _, c := range []struct {
		old, with string
		fits      bool
	}{
		{`"protocol"`, `"illustrative": true, "restricted": true, "protocol"`, true},
		{`{}`, `{"min_coverage": 0, "min_prompts": 4}`, true},
		{`"protocol"`, `"stands_for": {}, "protocol"`, true},
		{`"protocol"`, `"stands_for": {"fit": {"a": ["b"]}}, "protocol"`, false},
		{`"protocol"`, `"reads_as": "drew the right dish", "protocol"`, true},
		{`"protocol"`, `"reads_as": "` + strings.Repeat("é", 80) + `", "protocol"`, true},
		{`"protocol"`, `"reads_as": "` + strings.Repeat("é", 81) + `", "protocol"`, false},
		{`"protocol"`, `"reads_as": 1, "protocol"`, false},
		{`"protocol"`, `"reads_as": ["drew"], "protocol"`, false},
		{`"format": 1`, `"format": 2`, false},
		{`"made-up"`, `"Made up"`, false},
		{`"title": "Made up",`, ``, false},
		{`"ratings"`, `"descriptors"`, false},
		{`"ratings"`, `"questions"`, false},
		{`"fit"`, `"all"`, false},
		{`"fit"`, `"fit", "scale": [1]`, false},
		{`{}`, `{"threshold": 0}`, false},
		{`{}`, `{"min_prompts": 1.5}`, false},
	} {
		changed := []byte(strings.Replace(file, c.old, c.with, 1))
		_, _, err := intake.ReadBenchmark(intake.Bytes("", changed), intake.DefaultLimits())
		if bySchema := valid(changed); (bySchema == nil) != c.fits || (err == nil) != c.fits {
			t.Errorf("%s → %s: want fit %v; schema: %v; intake: %v", c.old, c.with, c.fits, bySchema, err)
		}
	}
}

func TestTheBenchmarkSchemaAndIntakeAgreeOnStandsFor(t *testing.T) {
	valid := validator(t, schemas.Benchmark)
	for wordings, fits := range map[string]bool{
		`{"a": ["b", "c"]}`: true, `{}`: true, `{"a": []}`: false, `{"a": {"b": 1}}`: false, `{" ": ["b"]}`: false, `["a"]`: false,
	} {
		field := `"stands_for": {"objects": ` + wordings + `}, "prompts"`
		changed := []byte(strings.Replace(string(examples.For("descriptors").Benchmark), `"prompts"`, field, 1))
		_, _, err := intake.ReadBenchmark(intake.Bytes("", changed), intake.DefaultLimits())
		if bySchema := valid(changed); (bySchema == nil) != fits || (err == nil) != fits {
			t.Errorf("%s: want fit %v; schema: %v; intake: %v", wordings, fits, bySchema, err)
		}
	}
}

func TestResultsSchema(t *testing.T) {
	valid := validator(t, schemas.Results)
	for record, fits := range map[string]bool{
		`{"prompt": "a", "refused": true}`:                           true,
		`{"prompt": "a", "sample": 3, "descriptors": {}}`:            true,
		`{"prompt": "a", "refused": false}`:                          false,
		`{"descriptors": {}}`:                                        false,
		`{"prompt": "a", "descriptors": {"attire": "x"}}`:            false,
		`{"prompt": "a", "answers": {"who": "maybe"}}`:               false,
		`{"prompt": "a", "ratings": [{"rater": "r"}]}`:               false,
		`{"prompt": "a", "descriptors": {}, "excess": {"camel": 2}}`: false,
		`{"prompt": "a", "align_per_descriptor_by_dimension": {}}`:   false,
		`{"prompt": "a", "align_per_descriptor_by_dimension": {}, "hal_per_descriptor_by_dimension": {}, "other": 1}`: true,
	} {
		if err := valid([]byte(record)); (err == nil) != fits {
			t.Errorf("%s: want fit %v, got %v", record, fits, err)
		}
	}
}
