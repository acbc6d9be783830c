package record_test

import (
	"strings"
	"testing"
)

func TestNumbersAreReadWithoutGuessing(t *testing.T) {
	for source, want := range map[string]float64{`0.5`: 0.5, `" 0,5 "`: 0.5, `"0,125"`: 0.125, `"−2"`: -2, `".5"`: 0.5, `"1,5e1"`: 15, `"１．５"`: 1.5} {
		value, problems := parse(t, source)
		if got, ok := value.Number(); !ok || got != want || !value.IsNumeric() {
			t.Errorf("%s = %v, %v", source, got, problems)
		}
	}
	for source, cause := range map[string]string{
		`"1,234"`: "two ways", `"1,234.5"`: "a number", `"50%"`: "a number", `"0x10"`: "a number", `"10²"`: "a number", `true`: "a number", `[1]`: "a number",
		`"NaN"`: "finite", `-Infinity`: "finite", `1e999`: "finite",
	} {
		value, problems := parse(t, source)
		if _, ok := value.Number(); ok || problems.Count != 1 || !strings.Contains(problems.Error(), cause) {
			t.Errorf("%s: want %q, got %v", source, cause, problems)
		}
	}
}
