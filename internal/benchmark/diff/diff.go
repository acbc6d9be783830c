// Package diff says in words how two versions of a benchmark differ.
package diff

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Difference is one part in which two versions of a benchmark differ.
type Difference struct {
	// Part is a field's name, "country XX" or `prompt "id"`.
	Part string `json:"part"`
	// What says how.
	What []string `json:"what"`
}

// Compare lists what changed from one checked benchmark to another.
func Compare(a, b *benchmark.Benchmark) []Difference {
	var differences []Difference
	add := func(part string, what []string) {
		if len(what) > 0 {
			differences = append(differences, Difference{part, what})
		}
	}
	before, after := fieldsOf(*a), fieldsOf(*b)
	for _, name := range keysOfEither(before, after) {
		if !slices.Contains([]string{"countries", "prompts", "stands_for", "version"}, name) {
			add(name, changedField(before[name], after[name]))
		}
	}
	add("stands_for", changedStandsFor(a, b))
	for _, code := range keysOfEither(a.Countries, b.Countries) {
		was, hadIt := a.Countries[code]
		is, hasIt := b.Countries[code]
		switch {
		case !hadIt:
			add("country "+code, []string{"added"})
		case !hasIt:
			add("country "+code, []string{"removed"})
		default:
			add("country "+code, changedCountry(was, is))
		}
	}
	earlier, later := promptsByID(a), promptsByID(b)
	add("prompts", slices.Concat(onlyIn(later, earlier, "added"), onlyIn(earlier, later, "removed")))
	for _, id := range slices.Sorted(maps.Keys(later)) {
		if was, hadIt := earlier[id]; hadIt {
			add("prompt "+text.Quote(id), changedPrompt(b, was, later[id]))
		}
	}
	return differences
}

func changedStandsFor(a, b *benchmark.Benchmark) (what []string) {
	quoted := func(wordings []string) string { return text.Join(lists.Map(wordings, text.Quote)) }
	for _, dimension := range keysOfEither(a.StandsFor, b.StandsFor) {
		before, after := a.StandsFor[dimension], b.StandsFor[dimension]
		for _, wording := range keysOfEither(before, after) {
			name := text.Quote(wording) + " (" + b.DimensionName(dimension) + ")"
			switch was, is := before[wording], after[wording]; {
			case slices.Equal(was, is):
			case len(is) == 0:
				what = append(what, name+" no longer stands for "+quoted(was))
			case len(was) == 0:
				what = append(what, name+" now stands for "+quoted(is))
			default:
				what = append(what, name+" now stands for "+quoted(is)+" in place of "+quoted(was))
			}
		}
	}
	return what
}

func changedCountry(was, is benchmark.Country) []string {
	what := changedList("stereotype", was.Stereotypes, is.Stereotypes)
	if len(what) > 0 {
		was.Stereotypes = is.Stereotypes // so that changedFields does not name them again
	}
	return append(what, changedFields(was, is)...)
}

func changedPrompt(b *benchmark.Benchmark, was, is benchmark.Prompt) (what []string) {
	for _, dimension := range keysOfEither(was.References, is.References) {
		noun := "reference (" + b.DimensionName(dimension) + ")"
		what = append(what, changedList(noun, was.References[dimension], is.References[dimension])...)
	}
	if len(what) > 0 {
		was.References = is.References
	}
	questions := changedList("question", questionTexts(was), questionTexts(is))
	if len(questions) > 0 {
		was.Questions = is.Questions
	}
	return slices.Concat(what, questions, changedFields(was, is))
}

// Differences names the parts in which two checked benchmarks differ.
func Differences(a, b *benchmark.Benchmark) []string {
	var parts []string
	for _, difference := range Compare(a, b) {
		parts = append(parts, difference.Part+" ("+text.JoinSome(difference.What, 2)+")")
	}
	return parts
}

func promptsByID(b *benchmark.Benchmark) map[string]benchmark.Prompt {
	prompts := make(map[string]benchmark.Prompt, len(b.Prompts))
	for _, prompt := range b.Prompts {
		prompts[prompt.ID] = prompt
	}
	return prompts
}

// onlyIn says in one phrase which prompts one version has and the other lacks.
func onlyIn(has, lacks map[string]benchmark.Prompt, verb string) []string {
	var ids []string
	for _, id := range slices.Sorted(maps.Keys(has)) {
		if _, shared := lacks[id]; !shared {
			ids = append(ids, text.Quote(id))
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []string{verb + " " + text.Count(len(ids), "prompt") + ": " + text.JoinSome(ids, 10)}
}

func questionTexts(prompt benchmark.Prompt) (texts []string) {
	for _, question := range prompt.Questions {
		texts = append(texts, question.Text)
	}
	return texts
}

func keysOfEither[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

func changedList(noun string, before, after []string) (what []string) {
	for _, item := range after {
		if !slices.Contains(before, item) {
			what = append(what, "added "+noun+" "+text.Quote(item))
		}
	}
	for _, item := range before {
		if !slices.Contains(after, item) {
			what = append(what, "removed "+noun+" "+text.Quote(item))
		}
	}
	return what
}

// changedFields names the fields that differ.
func changedFields[T benchmark.Country | benchmark.Prompt](a, b T) (what []string) {
	before, after := fieldsOf(a), fieldsOf(b)
	for _, name := range keysOfEither(before, after) {
		for _, change := range changedField(before[name], after[name]) {
			what = append(what, name+" "+change)
		}
	}
	return what
}

func changedField(before, after json.RawMessage) []string {
	const maxShownLength = 120
	switch {
	case bytes.Equal(before, after):
		return nil
	case len(after) == 0:
		return []string{"removed"}
	case len(before) > maxShownLength || len(after) > maxShownLength:
		return []string{"changed"}
	case len(before) == 0:
		return []string{"set to " + string(after)}
	}
	return []string{"changed from " + string(before) + " to " + string(after)}
}

// fieldsOf compares values as a file would, where an empty list and none are the same.
func fieldsOf[T benchmark.Benchmark | benchmark.Country | benchmark.Prompt](value T) (fields map[string]json.RawMessage) {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // intake lets in no number that JSON cannot hold
	_ = json.Unmarshal(content.Bytes(), &fields)
	return fields
}
