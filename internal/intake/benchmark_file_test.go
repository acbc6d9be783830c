package intake_test

import (
	"maps"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/benchmark/diff"
	"cultureboard/internal/intake"
	"cultureboard/internal/method/registry"
)

const smallBenchmark = `{"format": 1, "id": "made-up", "version": 1.0, "title": "Made up", "modality": "image",
"method": "descriptors", "dimensions": [{"id": "objects"}, {"id": "attire"}],
"protocol": {},
"countries": {"Türkiye": {"group": "North"}},
"prompts": [{"id": "b", "country": "TUR", "text": "B", "category": "Food", "references": {"Objects": ["tea", " TEA", ""]}},
{"id": "a", "country": "NA", "text": "A", "category": "food", "references": {"objects": ["pot"]}, "seed": 1}]}`

func TestABenchmarkIsReadIntoItsCleanForm(t *testing.T) {
	b, warnings, err := intake.ReadBenchmark(file(smallBenchmark), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	want := &benchmark.Benchmark{
		Format: 1, ID: "made-up", Version: "1.0", Title: "Made up", Modality: "image", Method: "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "objects"}, {ID: "attire"}},
		Countries:  map[string]benchmark.Country{"TR": {Group: benchmark.North}, "NA": {Group: benchmark.South}},
		Prompts: []benchmark.Prompt{
			{ID: "a", Country: "NA", Text: "A", Category: "Food", References: map[string][]string{"objects": {"pot"}}},
			{ID: "b", Country: "TR", Text: "B", Category: "Food", References: map[string][]string{"objects": {"tea"}}},
		},
	}
	if differences := diff.Differences(want, b); len(differences) > 0 || b.Prompts[0].ID != "a" {
		t.Errorf("differs in %v: %+v", differences, b)
	}
	if len(warnings) != 1 || warnings[0].Field != "prompts[].seed" || warnings[0].Line != 6 {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestPromptsKeepTheirInputAndAttributes(t *testing.T) {
	given := strings.NewReplacer(
		`"protocol": {}`, `"protocol": {"chance": 0.2}`,
		`"text": "B"`, `"text": "B", "attributes": {"Style": "Modern", "year": 1990, "none": ""}, "input": {"url": "https://example.org/b.png", "credit": "CC0"}`,
		`"text": "A"`, `"text": "A", "attributes": {"style ": "modern"}, "input": {}`,
	).Replace(smallBenchmark)
	b, _, err := intake.ReadBenchmark(file(given), intake.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	a, withInput := b.Prompts[0], b.Prompts[1]
	if !maps.Equal(a.Attributes, map[string]string{"Style": "Modern"}) || a.Input != nil || *b.Protocol.Chance != 0.2 {
		t.Errorf("read as %+v", a)
	}
	if !maps.Equal(withInput.Attributes, map[string]string{"Style": "Modern", "year": "1990"}) ||
		*withInput.Input != (benchmark.Input{URL: "https://example.org/b.png", Credit: "CC0"}) {
		t.Errorf("read as %+v", withInput)
	}
}

func TestAnInputOrAttributesOfAnotherKindAreStillIgnored(t *testing.T) {
	given := strings.Replace(smallBenchmark, `"seed": 1`, `"input": "a.png", "attributes": ["x"]`, 1)
	b, warnings, err := intake.ReadBenchmark(file(given), intake.DefaultLimits())
	if err != nil || b.Prompts[0].Input != nil || len(warnings) != 2 || !strings.Contains(warnings[0].String(), "not an object") {
		t.Errorf("%v, with the warnings %v", err, warnings)
	}
}

func TestACheckedBenchmarkChecksToItself(t *testing.T) {
	for _, method := range registry.Names() {
		b := exampleBenchmark(t, method)
		if again, err := intake.CheckBenchmark(b, intake.DefaultLimits()); err != nil || len(diff.Differences(b, again)) > 0 {
			t.Errorf("%s: %+v, %v", method, again, err)
		}
	}
}

func TestProblemsOfABenchmark(t *testing.T) {
	for name, c := range map[string]struct{ replace, want []string }{
		"all at once": {
			[]string{`"made-up"`, `"Made Up"`, `"image"`, `"imgae"`, `"North"`, `"Nort"`, `"Objects"`, `"Object"`, `"NA"`, `"Namibya"`},
			[]string{`line 1: id: …nearest valid value: "made-up"`, `line 1: modality: …value: "image"`, `line 4: countries.Türkiye.group: …value: "north"`,
				`line 5: prompts[0].references.Object: …value: "objects"`, "line 5: prompts[0].references: is required", `line 6: prompts[1].country: …value: "Namibia"`},
		},
		"a later format":       {[]string{`"format": 1`, `"format": 2`, `"title"`, `"name"`}, []string{"format: is 2"}},
		"ambiguous country":    {[]string{`"NA"`, `"Congo"`}, []string{"line 6: prompts[1].country: …Congo…Congo"}},
		"a country twice":      {[]string{`"Türkiye": {`, `"TR": {}, "Turkey": {`}, []string{"countries.Turkey: …already described on line 4"}},
		"an id twice":          {[]string{`"id": "a"`, `"id": "B"`}, []string{"line 6: prompts[1].id: …already used on line 5"}},
		"a reserved dimension": {[]string{`"attire"`, `"All"`}, []string{"dimensions[1].id: cannot be"}},
		"a scale upside down":  {[]string{`"attire"`, `"attire", "scale": [5, 1]`}, []string{"dimensions[1].scale: …lower first"}},
		"protocol": {
			[]string{`{},`, `{"matcher": "embedding", "threshold": 52, "min_prompts": 1.5},`},
			[]string{`protocol.threshold: 52 is out of range`, "protocol.min_prompts: …whole", "protocol.embedding_model: is required"},
		},
		"attributes": {
			[]string{`"text": "A"`, `"text": "A", "attributes": {"a:b": "c", "Style": "x", "style": "y", "list": ["z"]}`},
			[]string{"line 6: prompts[1].attributes.a:b: …colon", "attributes.style: is given twice", "attributes.list: "},
		},
		"inputs": {
			[]string{`"text": "A"`, `"text": "A", "input": {"url": "a.png"}`, `"text": "B"`, `"text": "B", "input": {"credit": "CC0"}`},
			[]string{"line 5: prompts[0].input.url: is required", "line 6: prompts[1].input.url: …https"},
		},
		"stereotypes for some": {[]string{`"group"`, `"stereotypes": ["fez"], "group"`}, []string{"countries.NA.stereotypes: …every country"}},
		"no questions":         {[]string{`"descriptors"`, `"questions"`}, []string{"line 5: prompts[0].questions", "line 6: prompts[1].questions"}},
		"no importance":        {[]string{`"descriptors"`, `"facets"`}, []string{"countries.NA.importance", "countries.Türkiye.importance"}},
		"not JSON":             {[]string{`{},`, `{},,`}, []string{"line 3: is not valid JSON…column 16"}},
		"cut short":            {[]string{`1}]}`, `1`}, []string{"line 6: …cut short"}},
		"empty":                {[]string{smallBenchmark, " \n"}, []string{"is empty"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := intake.ReadBenchmark(file(strings.NewReplacer(c.replace...).Replace(smallBenchmark)), intake.DefaultLimits())
			hasProblems(t, err, c.want...)
		})
	}
	limits := intake.DefaultLimits()
	limits.BenchmarkBytes = 100
	_, _, err := intake.ReadBenchmark(file(smallBenchmark), limits)
	hasProblems(t, err, "the limit for a benchmark file is 100 bytes")
}
