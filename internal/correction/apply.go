package correction

import (
	"errors"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/geo"
	"cultureboard/internal/intake"
	"cultureboard/internal/text"
)

// Effect is what accepting a correction does to a benchmark.
type Effect struct {
	// Said is the change in words.
	Said string
	// Prompts lists those whose scores can move. It is empty where the benchmark stays as it is.
	Prompts []string
}

// Apply makes corrections to a copy of a benchmark, in order. One that would leave it invalid is refused.
func Apply(b *benchmark.Benchmark, corrections []benchmark.Correction, limits intake.Limits) (*benchmark.Benchmark, []Effect, error) {
	corrected := *b
	corrected.Prompts, corrected.Countries = slices.Clone(b.Prompts), maps.Clone(b.Countries)
	effects := make([]Effect, len(corrections))
	for i, c := range corrections {
		effects[i] = apply(&corrected, c)
	}
	limits.BenchmarkBytes = 1 << 40
	checked, err := intake.CheckBenchmark(&corrected, limits)
	if problems, invalid := errors.AsType[*benchmark.Problems](err); invalid {
		first := problems.List[0]
		first.Line = 0
		return nil, effects, benchmark.Errorf(benchmark.Conflict, "this would leave the benchmark invalid (%s)", first)
	}
	return checked, effects, err
}

func same(s string) func(string) bool {
	return func(other string) bool { return text.Fold(other) == text.Fold(s) }
}

// apply copies whatever it changes, since the original's maps and lists are shared.
func apply(b *benchmark.Benchmark, c benchmark.Correction) Effect {
	at, found := b.PromptIndex(c.Prompt)
	if !found {
		return Effect{Said: "Nothing changes: the prompt is no longer in the benchmark."}
	}
	prompt, quoted := &b.Prompts[at], summary.Quoted(c.Text)
	changed := func(said string) Effect {
		return Effect{Said: said + " " + summary.Quoted(prompt.Text) + ".", Prompts: []string{prompt.ID}}
	}
	switch c.Subject {
	case benchmark.AboutReference:
		list := prompt.References[c.Dimension]
		listed := slices.ContainsFunc(list, same(c.Text))
		where := " the references (" + b.DimensionName(c.Dimension) + ") of"
		if listed == (c.Verdict == benchmark.Belongs) {
			return Effect{Said: "Nothing changes: the reference list agrees already."}
		}
		references := map[string][]string{}
		maps.Copy(references, prompt.References)
		prompt.References = references
		if listed {
			references[c.Dimension] = slices.DeleteFunc(slices.Clone(list), same(c.Text))
			return changed("Takes " + quoted + " out of" + where)
		}
		references[c.Dimension] = append(slices.Clone(list), c.Text)
		return changed("Adds " + quoted + " to" + where)
	case benchmark.AboutStereotype:
		return dropStereotype(b, prompt.Country, c.Text)
	case benchmark.AboutQuestion:
		meant := func(q benchmark.Question) bool { return q.Dimension == c.Dimension && same(c.Text)(q.Text) }
		if c.Verdict != benchmark.Belongs && slices.ContainsFunc(prompt.Questions, meant) {
			prompt.Questions = slices.DeleteFunc(slices.Clone(prompt.Questions), meant)
			return changed("Takes the question " + quoted + " out of")
		}
	}
	return Effect{Said: "Nothing in the benchmark changes."}
}

// dropStereotype serves every verdict: what truly belongs is no stereotype, and what is wrong or offensive is not worth testing for.
func dropStereotype(b *benchmark.Benchmark, code, text string) Effect {
	country := b.Countries[code]
	if !slices.ContainsFunc(country.Stereotypes, same(text)) {
		return Effect{Said: "Nothing changes: the stereotype is no longer listed."}
	}
	country.Stereotypes = slices.DeleteFunc(slices.Clone(country.Stereotypes), same(text))
	b.Countries[code] = country
	effect := Effect{Said: "Takes " + summary.Quoted(text) + " out of the stereotypes of " + geo.NameInSentence(code) + "."}
	for i := range b.Prompts {
		if prompt := &b.Prompts[i]; prompt.Country == code {
			prompt.Baseline = maps.Clone(prompt.Baseline)
			maps.DeleteFunc(prompt.Baseline, func(stereotype string, _ float64) bool { return same(text)(stereotype) })
			effect.Prompts = append(effect.Prompts, prompt.ID)
		}
	}
	return effect
}
