package record_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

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
