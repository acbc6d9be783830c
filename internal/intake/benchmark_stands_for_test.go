package intake_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"cultureboard/internal/intake"
)

// withStandsFor puts the field on line 3.
func withStandsFor(field string) string {
	return strings.Replace(smallBenchmark, `"protocol": {},`, `"stands_for": `+field+",", 1)
}

// numbered joins count copies of a format, each with its number.
func numbered(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

func TestStandsForIsReadIntoItsCleanForm(t *testing.T) {
	given := withStandsFor(`{" Objects": {" Tea  set": ["pot ", "cup", "POT", ""], "cup": ["cup", "mug"]}, "attire": {}}`)
	b, warnings, err := intake.ReadBenchmark(file(given), intake.DefaultLimits())
	want := map[string]map[string][]string{"objects": {"Tea set": {"pot", "cup"}, "cup": {"cup", "mug"}}}
	if err != nil || !reflect.DeepEqual(b.StandsFor, want) {
		t.Fatal(b, err)
	}
	if len(warnings) != 2 || !strings.Contains(fmt.Sprint(warnings), `lists "cup", which has a list of its own`) {
		t.Errorf("want warnings of the seed and of one chain, got %v", warnings)
	}
	if again := must(intake.CheckBenchmark(b, intake.DefaultLimits())); !reflect.DeepEqual(again.StandsFor, want) {
		t.Errorf("checked again, it is %v", again.StandsFor)
	}
}

func TestProblemsOfStandsFor(t *testing.T) {
	limits := intake.DefaultLimits()
	limits.Descriptors, limits.DescriptorLength = 3, 10
	for field, want := range map[string]string{
		`["tea"]`:                          "line 3: stands_for: must be an object",
		`{"object": {"tea": ["chai"]}}`:    `line 3: stands_for.object: unknown dimension…nearest valid value: "objects"`,
		`{"objects": ["chai"]}`:            "stands_for.objects: must be an object",
		`{"objects": {"tea": {"a": 1}}}`:   "stands_for.objects.tea: must be a list",
		`{"objects": {"tea": []}}`:         "stands_for.objects.tea: must list at least one",
		`{"objects": {"tea": [" "]}}`:      "stands_for.objects.tea: must list at least one",
		`{"objects": {"tea": null}}`:       "stands_for.objects.tea: must list at least one",
		`{"objects": {" ": ["chai"]}}`:     "is a blank wording",
		`{"objects": {"tea": [["chai"]]}}`: "stands_for.objects.tea[0]: ",

		`{"objects": {"tea": ["chai"],` + "\n" + `"ＴＥＡ": ["cha"]}}`: `line 4: …is the same wording as "tea" on line 3`,
		`{"objects": {"tea with milk": ["chai"]}}`:                  "is 13 characters long; the limit is 10",
		`{"objects": {"chai": ["tea with milk"]}}`:                  "stands_for.objects.chai[0]: is 13 characters long",
		`{"objects": {"tea": [` + numbered(`"t%d"`, 4) + `]}}`:      `stands_for.objects: gives prompt "b" 4 references; the limit is 3`,
		`{"objects": {"chai": [` + numbered(`"t%d"`, 21) + `]}}`:    "stands_for.objects.chai: has 21 items; the limit is 20",
		`{"objects": {` + numbered(`"t%d": ["t"]`, 10_001) + `}}`:   "stands_for.objects: has 10,001 wordings; the limit is 10,000",
	} {
		_, _, err := intake.ReadBenchmark(file(withStandsFor(field)), limits)
		hasProblems(t, err, want)
	}
	b := exampleBenchmark(t, "ratings")
	b.StandsFor = map[string]map[string][]string{b.Dimensions[0].ID: {"tea": {"chai"}}}
	_, err := intake.CheckBenchmark(b, intake.DefaultLimits())
	hasProblems(t, err, "stands_for: is only for the descriptors method, and this benchmark's is ratings")
}
