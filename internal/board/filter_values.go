package board

import (
	"cmp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

func countryChoices(b *Board) []Choice {
	return lists.Map(b.Shown, func(c *Country) Choice { return Choice{Value: c.Code, Label: c.Name} })
}

// JoinCountries writes countries' codes as a Filter holds them.
func JoinCountries(codes []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(codes))), ",")
}

// combineCountries gives every spelling of a list one form, and so one place in the cache. It leaves a single name for
// lookUpCountries to read, and an unknown one for it to refuse.
func combineCountries(given []string) string {
	given = lists.Filter(given, func(list string) bool { return strings.TrimSpace(list) != "" })
	spellings := slices.Concat(lists.Map(given, geo.SplitList)...)
	if len(spellings) == 1 {
		return spellings[0]
	}
	var codes []string
	for _, spelling := range spellings {
		code, err := geo.Lookup(spelling)
		if err != nil {
			return spelling
		}
		codes = append(codes, code)
	}
	return JoinCountries(codes)
}

// lookUpCountries takes any spellings of the board's countries.
func lookUpCountries(b *Board, given string) (string, error) {
	var codes []string
	for _, spelling := range geo.SplitList(given) {
		code, err := geo.Lookup(spelling)
		if err != nil || b.ShownCountry(code) == nil {
			valid := lists.Map(b.Shown, func(c *Country) string { return c.Name + " (" + c.Code + ")" })
			return "", b.lacksValue("country", spelling, valid)
		}
		codes = append(codes, code)
	}
	return JoinCountries(codes), nil
}

func (b *Board) lacksValue(filter, given string, valid []string) error {
	return benchmark.Errorf(benchmark.Invalid, "%s has no %s %s (valid: %s)",
		b.Benchmark.Title, filter, text.Quote(given), cmp.Or(text.Join(valid), "none here"))
}

// Regions lists the slugs of the regions that hold any of the board's countries, each before its parts.
func (b *Board) Regions() []string {
	return lists.Map(regionChoices(b), func(choice Choice) string { return choice.Value })
}

func regionChoices(b *Board) (choices []Choice) {
	held := slices.Concat(lists.Map(b.Shown, func(c *Country) []string { return geo.RegionsOf(c.Code) })...)
	for _, region := range geo.Regions() {
		if slices.Contains(held, region.Slug) {
			choices = append(choices, Choice{Value: region.Slug, Label: region.Name, Section: region.Continent})
		}
	}
	return choices
}

// lookUpRegion takes the slug or the name of one of the board's regions.
func lookUpRegion(b *Board, given string) (string, error) {
	valid := b.Regions()
	if region, known := geo.LookupRegion(given); known && slices.Contains(valid, region.Slug) {
		return region.Slug, nil
	}
	return "", b.lacksValue("region", given, valid)
}

func attributesOf(prompt *benchmark.Prompt) (pairs []string) {
	for name, value := range prompt.Attributes {
		pairs = append(pairs, name+":"+value)
	}
	return pairs
}

// Attributes gives the values that the prompts have, by the attribute's name.
func (f *Frame) Attributes() map[string][]string {
	values := map[string][]string{}
	for _, pair := range f.promptValues["attribute"] {
		name, value, _ := strings.Cut(pair, ":")
		values[name] = append(values[name], value)
	}
	return values
}

func attributeChoices(b *Board) []Choice {
	return lists.Map(b.promptValues["attribute"], func(pair string) Choice {
		name, value, _ := strings.Cut(pair, ":")
		return Choice{Value: pair, Label: AttributeLabel(name, value)}
	})
}

// AttributeLabel writes an attribute for people: "Style: Traditional".
func AttributeLabel(name, value string) string {
	return text.Humanise(name) + ": " + text.Humanise(value)
}
