package record_test

import (
	"testing"

	"cultureboard/internal/record"
)

func TestASuggestionNeverChangesTheMeaning(t *testing.T) {
	choices := record.NewChoices("id", "yes", "no", "p12", "ir-wedding", "iran", "zambia", "explicit", "safe", "time_of_day", "cats", "cast")
	for given, want := range map[string]string{
		"yse": "yes", "Yess": "yes", "ir-weding": "ir-wedding", "ir wedding": "ir-wedding", "timeofday": "time_of_day", "explisit": "explicit",
		"NaN": "", "n/a": "", "not": "", "maybe": "", "yet": "", "p13": "", "p1-2": "", "in-wedding": "", "iraq": "", "gambia": "",
		"implicit": "", "unsafe": "", "cat": "", "": "",
	} {
		if got := choices.Likely(given); got != want {
			t.Errorf("%q suggests %q, want %q", given, got, want)
		}
	}
	for _, source := range []string{`7`, `"1,234"`} {
		value, problems := parse(t, source)
		if _, ok := value.NumberIn(1, 5); ok || problems.List[0].Nearest != "" {
			t.Errorf("%s: %v", source, problems)
		}
	}
}
