package board_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/boardtest"
)

func TestEveryFieldOfAFilterIsDeclaredOnce(t *testing.T) {
	var filter board.Filter
	for _, field := range board.Filters {
		if *field.In(&filter) != "" {
			t.Errorf("%s shares its field with %s", field.Name, *field.In(&filter))
		}
		*field.In(&filter) = field.Name
		if field.Any == "" || field.Phrase == nil || (field.OfCountry == nil) == (field.OfPrompt == nil) {
			t.Errorf("%s needs Any, Phrase, and one of OfCountry and OfPrompt", field.Name)
		}
	}
	for field, value := range reflect.ValueOf(filter).Fields() {
		if value.IsZero() {
			t.Errorf("%s is not declared in Filters", field.Name)
		}
	}
}

func TestAFilterKeepsThePromptsThatHaveAllItsValues(t *testing.T) {
	frame := boardtest.Frame(t, boardtest.Benchmark(boardtest.Values{"FR": {1, 1, 1}, "JP": {1}, "NG": {1, 1, 1, 1}}))
	b := board.New(frame, benchmark.Revision{}, nil)
	rapid.Check(t, func(t *rapid.T) {
		var filter board.Filter
		for _, field := range board.Filters {
			choices := append(b.Choices(field), board.Choice{}, board.Choice{})
			*field.In(&filter) = rapid.SampledFrom(choices).Draw(t, field.Name).Value
		}
		var want []int
		for at, prompt := range b.Benchmark.Prompts {
			fails := func(field board.FilterField) bool {
				chosen := *field.In(&filter)
				return chosen != "" && !slices.Contains(field.ValuesOf(b.Country(prompt.Country), &prompt), chosen)
			}
			if !slices.ContainsFunc(board.Filters[:], fails) {
				want = append(want, at)
			}
		}
		if got := slices.Sorted(slices.Values(b.Prompts(filter))); !slices.Equal(got, want) {
			t.Fatalf("%+v keeps %v, want %v", filter, got, want)
		}
	})
}

func TestOneFilterFromAnother(t *testing.T) {
	from := board.Filter{Country: "NG", Group: benchmark.South, Category: "dance"}
	for want, filter := range map[string]board.Filter{
		"": {},
		" for Nigeria in the category “dance”":   from,
		" for France in the category “dance”":    from.InCountry("FR"),
		" for the North in the category “dance”": from.InGroup(benchmark.North),
		" for Nigeria in the category “food”":    from.InCategory("food"),
		" for Nigeria":             from.OfCountries(),
		" in the category “dance”": from.WithoutScope(),
	} {
		if got := filter.Where(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
