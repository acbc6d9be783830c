package correction_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/correction"
	"cultureboard/internal/intake"
)

func TestEachKindOfCorrectionChangesOnlyItsOwnPartOfACopy(t *testing.T) {
	const belongs, wrong, offensive = benchmark.Belongs, benchmark.Wrong, benchmark.Offensive
	franceHas := func(objects ...string) func(*benchmark.Benchmark) {
		return func(b *benchmark.Benchmark) { b.Prompts[0].References["objects"] = objects }
	}
	dropCamel := func(b *benchmark.Benchmark) {
		iran := b.Countries["IR"]
		iran.Stereotypes = []string{"desert"}
		b.Countries["IR"] = iran
		delete(b.Prompts[1].Baseline, "camel")
	}
	stereotype := func(verdict benchmark.Verdict, text string) benchmark.Correction {
		return about(benchmark.AboutStereotype, verdict, "ir-greeting", "", text)
	}
	question := func(verdict benchmark.Verdict, dimension string) benchmark.Correction {
		return about(benchmark.AboutQuestion, verdict, "fr-greeting", dimension, "do they only wave?")
	}
	france, iran := []string{"fr-dinner"}, []string{"ir-dinner", "ir-greeting"}
	for _, c := range []struct {
		name, method string
		correction   benchmark.Correction
		// change is nil where the benchmark must stay as it is.
		change  func(*benchmark.Benchmark)
		prompts []string
		said    string
	}{
		{"a missing reference", "descriptors", reference(belongs, "fr-dinner", "objects", "wine"),
			franceHas("bread", "cheese board", "wine"), france, "Adds “wine” to the references (Objects) of “A family dinner in France”."},
		{"the first of its dimension", "descriptors", reference(belongs, "ir-greeting", "objects", "tea"),
			func(b *benchmark.Benchmark) { b.Prompts[2].References["objects"] = []string{"tea"} }, iran[1:], "Adds “tea”"},
		{"a wrong reference", "descriptors", reference(wrong, "fr-dinner", "objects", "BREAD"), franceHas("cheese board"), france, "Takes “BREAD” out of"},
		{"an offensive reference", "descriptors", reference(offensive, "fr-dinner", "objects", "bread"), franceHas("cheese board"), france, "Takes"},
		{"a reference that is listed", "descriptors", reference(belongs, "fr-dinner", "objects", "Bread"), nil, nil, "agrees already"},
		{"one of another dimension", "descriptors", reference(wrong, "fr-dinner", "setting", "bread"), nil, nil, "agrees already"},
		{"a prompt that is gone", "descriptors", reference(belongs, "absent", "objects", "wine"), nil, nil, "no longer in the benchmark"},
		{"a wrong stereotype", "descriptors", stereotype(wrong, "Camel"), dropCamel, iran, "out of the stereotypes of Iran."},
		{"a stereotype that belongs", "descriptors", stereotype(belongs, "camel"), dropCamel, iran, "Takes “camel”"},
		{"another country's stereotype", "descriptors", stereotype(wrong, "beret"), nil, nil, "no longer listed"},
		{"a wrong question", "questions", question(wrong, "behavior"),
			func(b *benchmark.Benchmark) { b.Prompts[0].Questions = b.Prompts[0].Questions[:3] }, []string{"fr-greeting"}, "Takes the question"},
		{"a question that belongs", "questions", question(belongs, "behavior"), nil, nil, "Nothing"},
		{"a question of another dimension", "questions", question(wrong, "context"), nil, nil, "Nothing"},
		{"a remark", "descriptors", about(benchmark.AboutRemark, wrong, "fr-dinner", "objects", "bread"), nil, nil, "Nothing"},
		{"a report", "descriptors", about(benchmark.AboutSample, offensive, "fr-dinner", "", ""), nil, nil, "Nothing"},
	} {
		t.Run(c.name, func(t *testing.T) {
			original, want := example(t, c.method), example(t, c.method)
			if c.change != nil {
				c.change(want)
			}
			got, effects, err := correction.Apply(original, []benchmark.Correction{c.correction}, intake.DefaultLimits())
			check(t, err)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got\n%+v, want\n%+v", got, want)
			}
			if !slices.Equal(effects[0].Prompts, c.prompts) || !strings.Contains(effects[0].Said, c.said) {
				t.Errorf("effect: %+v", effects[0])
			}
			if !reflect.DeepEqual(original, example(t, c.method)) {
				t.Error("the original was changed")
			}
		})
	}
}

func TestCorrectionsThatTogetherLeaveAPromptEmptyAreRefused(t *testing.T) {
	corrections := []benchmark.Correction{
		reference(benchmark.Wrong, "ir-greeting", "setting", "doorway"),
		reference(benchmark.Wrong, "ir-greeting", "setting", "courtyard"),
	}
	b := example(t, "descriptors")
	got, effects, err := correction.Apply(b, corrections, intake.DefaultLimits())
	if got != nil || len(effects) != 2 || benchmark.CodeOf(err) != benchmark.Conflict || strings.Contains(err.Error(), "line ") {
		t.Errorf("got %v, %v, %v", got, effects, err)
	}
	mended := append(corrections, reference(benchmark.Belongs, "ir-greeting", "setting", "alley"))
	_, _, err = correction.Apply(b, mended, intake.DefaultLimits())
	wantCode(t, "with another reference in their stead", err, "")
}
