package intake

import (
	"cmp"
	"errors"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// ReadCountry reads any usual spelling of a country as its code. It gives "" for one that it has reported as wrong.
func ReadCountry(given *record.Value) string {
	spelling := given.RequiredLabel(maxNameLength)
	if spelling == "" {
		return ""
	}
	code, err := geo.Lookup(spelling)
	if err != nil {
		// Where several countries are likely, the cause names them and none is put forward.
		nearest := ""
		if unknown, ok := errors.AsType[*geo.UnknownError](err); ok && !unknown.Ambiguous && len(unknown.Likely) == 1 {
			nearest = unknown.Likely[0]
		}
		given.FailNear(nearest, "%v", err)
	}
	return code
}

func (r *benchmarkReader) readCountries(given *record.Value) {
	for _, member := range given.Members() {
		code := ReadCountry(member.Key())
		member.IsObject()
		if code == "" {
			continue
		}
		if first, repeated := r.positions.Countries[code]; repeated {
			member.Fail("is %s, which is already described on line %d", geo.Name(code), first.Line())
			continue
		}
		country := benchmark.Country{
			Group:       benchmark.Group(record.NewChoices("group", "north", "south").Optional(member.Field("group"))),
			Stereotypes: member.Field("stereotypes").AsTexts().Labels(r.limits.Descriptors, r.limits.DescriptorLength),
			Importance:  map[string]float64{},
		}
		country.Group = cmp.Or(country.Group, benchmark.DefaultGroup(code))
		for facet, weight := range r.dimensions.Keyed(member.Field("importance")) {
			country.Importance[facet], _ = weight.NumberIn(0, maxExternalValue)
		}
		if distance, ok := member.Field("distance").BlankIfMarked().NumberIn(-maxExternalValue, maxExternalValue); ok {
			country.Distance = &distance
		}
		member.WarnUnread()
		r.benchmark.Countries[code] = country
		r.positions.Countries[code] = member
	}
}

func (r *benchmarkReader) readPrompts(given *record.Value) {
	if !given.Present() {
		given.Fail("is required; use [] for a benchmark known only from its paper")
	}
	ids, categories, attributes := uniqueIDs{}, spellings{}, spellings{}
	for _, item := range given.Objects() {
		prompt := benchmark.Prompt{
			ID:         ids.read(item.Field("id")),
			Country:    ReadCountry(item.Field("country")),
			Text:       item.Field("text").RequiredLabel(maxProseLength),
			Category:   categories.first(item.Field("category").Label(maxNameLength)),
			Questions:  r.readQuestions(item.Field("questions")),
			Attributes: readAttributes(item.Field("attributes"), attributes),
			Input:      readInput(item.Field("input")),
		}
		prompt.References = r.dimensions.Lists(item.Field("references"), r.limits.Descriptors, r.limits.DescriptorLength)
		country, listed := r.benchmark.Countries[prompt.Country]
		if !listed && prompt.Country != "" {
			r.benchmark.Countries[prompt.Country] = benchmark.Country{Group: benchmark.DefaultGroup(prompt.Country)}
		}
		if baseline := item.Field("baseline"); !baseline.Empty() && prompt.Country != "" {
			prompt.Baseline = record.NewChoices("stereotype", country.Stereotypes...).Numbers(baseline, 0, 1)
		}
		item.WarnUnread()
		r.benchmark.Prompts = append(r.benchmark.Prompts, prompt)
		r.positions.Prompts = append(r.positions.Prompts, item)
	}
}

// spellings makes texts that differ only in case or spacing one, under the first spelling that was seen.
type spellings map[string]string

func (s spellings) first(given string) string {
	folded := text.Fold(given)
	s[folded] = cmp.Or(s[folded], given)
	return s[folded]
}

func readAttributes(given *record.Value, seen spellings) map[string]string {
	const maxAttributes = 20
	if !given.IsObjectOrIgnored() {
		return nil
	}
	attributes := map[string]string{}
	for _, member := range given.Members() {
		name := seen.first(member.Key().RequiredLabel(maxSlugLength))
		value := member.Label(maxNameLength)
		switch {
		case strings.Contains(name, ":"):
			member.Fail("cannot have a colon in its name, because the filter is written name:value")
		case attributes[name] != "":
			member.Fail("is given twice")
		case value != "":
			// Each attribute's values have their own first spellings.
			attributes[name] = strings.TrimPrefix(seen.first(name+":"+value), name+":")
		}
	}
	if len(attributes) > maxAttributes {
		given.Fail("has %d attributes; the limit is %d", len(attributes), maxAttributes)
	}
	if len(attributes) == 0 {
		return nil
	}
	return attributes
}

func readInput(given *record.Value) *benchmark.Input {
	if given.Empty() || !given.IsObjectOrIgnored() {
		return nil
	}
	input := &benchmark.Input{Credit: given.Field("credit").Label(maxProseLength)}
	if address := given.Field("url").RequiredLabel(maxURLLength); address != "" {
		input.URL = readMediaURL(given.Field("url"), address)
	}
	given.WarnUnread()
	return input
}

func (r *benchmarkReader) readQuestions(given *record.Value) []benchmark.Question {
	var questions []benchmark.Question
	ids := uniqueIDs{}
	for _, item := range given.Objects() {
		question := benchmark.Question{
			ID:        ids.read(item.Field("id")),
			Dimension: r.dimensions.Read(item.Field("dimension")),
			Text:      item.Field("text").RequiredLabel(maxProseLength),
			Scale:     readScale(item.Field("scale")),
		}
		expect, weight := item.Field("expect"), item.Field("weight").BlankIfMarked()
		if yes, ok := expect.YesNo(); expect.Present() && !ok {
			expect.Fail("must be yes or no, not %s", expect)
		} else if ok && !yes {
			question.Expect = "no"
			if question.Scale != nil {
				expect.Fail("cannot be no for a question on a scale, where higher is always better")
			}
		}
		if value, ok := weight.NumberIn(0, maxExternalValue); ok {
			question.Weight = value
			if value == 0 {
				weight.Fail("must be above 0")
			}
		}
		item.WarnUnread()
		questions = append(questions, question)
	}
	return questions
}
