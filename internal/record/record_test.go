package record_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
)

func parse(t rapid.TB, source string) (*record.Value, *benchmark.Problems) {
	t.Helper()
	problems := &benchmark.Problems{}
	value, ok := record.ParseJSON([]byte(source), 10, 32, problems)
	if !ok {
		t.Fatal(problems)
	}
	return value, problems
}

func TestNumbersAreReadWithoutGuessing(t *testing.T) {
	for source, want := range map[string]float64{`0.5`: 0.5, `" 0,5 "`: 0.5, `"0,125"`: 0.125, `"−2"`: -2, `".5"`: 0.5, `"1,5e1"`: 15, `"１．５"`: 1.5} {
		value, problems := parse(t, source)
		if got, ok := value.Number(); !ok || got != want || !value.IsNumeric() {
			t.Errorf("%s = %v, %v", source, got, problems)
		}
	}
	for source, cause := range map[string]string{
		`"1,234"`: "two ways", `"1,234.5"`: "a number", `"50%"`: "a number", `"0x10"`: "a number", `"10²"`: "a number", `true`: "a number", `[1]`: "a number",
		`NaN`: "finite", `-Infinity`: "finite", `1e999`: "finite",
	} {
		value, problems := parse(t, source)
		if _, ok := value.Number(); ok || problems.Count != 1 || !strings.Contains(problems.Error(), cause) {
			t.Errorf("%s: want %q, got %v", source, cause, problems)
		}
	}
}

func TestAnyNumberAndTextSurviveParsing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number, text := rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Draw(t, "number"), strings.ReplaceAll(rapid.String().Draw(t, "text"), "\x00", "")
		source, err := json.Marshal(struct {
			Number float64
			Text   string
		}{number, text})
		if err != nil {
			t.Fatal(err)
		}
		value, problems := parse(t, string(source))
		if got, _ := value.Field("number").Number(); got != number || value.Field("text").Text() != text || problems.Count > 0 {
			t.Fatalf("%s came to %v, %v", source, got, problems)
		}
	})
}

func TestProblemsNameTheirLineAndPath(t *testing.T) {
	root, problems := parse(t, "{\"a\": [{}, {\n\"Kind\": \"vidoe\",\n\"on\": \"maybe\"}],\n\"b\": \"NaN stays text\", \"c\": NaN, \"B\": 2}")
	item := root.Field("a").Objects()[1]
	record.NewChoices("kind", "image", "video").Read(item.Field("kind"))
	item.Field("on").Bool()
	item.Field("absent").Require()
	if text := root.Field("b").Text(); text != "NaN stays text" {
		t.Errorf("b = %q", text)
	}
	const want = `the input has 4 problems:
  line 10: a[1].absent: is required
  line 11: a[1].Kind: unknown kind "vidoe" (valid: image and video); nearest valid value: "video"
  line 12: a[1].on: must be true or false, not the text "maybe"
  line 13: B: is given twice`
	if err := problems.Err(); err == nil || err.Error() != want {
		t.Error(err)
	}
}

func TestABlankOrMissingCellIsAbsent(t *testing.T) {
	row := record.NewRow(1, []string{" Refused", "blank", "missing"}, []string{"1.0", " "}, &benchmark.Problems{})
	if !row.Field("refused").Bool() || row.Field("blank").Present() || row.Field("missing").Present() {
		t.Error("want true, absent and absent")
	}
}
