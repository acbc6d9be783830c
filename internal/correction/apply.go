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
	// Prompts lists those whose scores can move, unless that is Everywhere. With neither, the benchmark stays as it is.
	Prompts    []string
	Everywhere bool
}

// Apply makes corrections to a copy of a benchmark, in order. One that would leave it invalid, or that goes
// against what a wording stands for by then, is refused.
func Apply(b *benchmark.Benchmark, corrections []benchmark.Correction, limits intake.Limits) (*benchmark.Benchmark, []Effect, error) {
	corrected := *b
	corrected.Prompts, corrected.Countries = slices.Clone(b.Prompts), maps.Clone(b.Countries)
	effects := make([]Effect, len(corrections))
	for i, c := range corrections {
		var err error
		if effects[i], err = apply(&corrected, c); err != nil {
			return nil, effects, err
		}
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
func apply(b *benchmark.Benchmark, c benchmark.Correction) (Effect, error) {
	if c.Verdict == benchmark.Same {
		return addSameAs(b, c)
	}
	at, found := b.PromptIndex(c.Prompt)
	if !found {
		return Effect{Said: "Nothing changes: the prompt is no longer in the benchmark."}, nil
	}
	return applyToPrompt(b, &b.Prompts[at], c), nil
}

func applyToPrompt(b *benchmark.Benchmark, prompt *benchmark.Prompt, c benchmark.Correction) Effect {
	switch c.Subject {
	case benchmark.AboutReference:
		if c.Verdict == benchmark.Belongs {
			return addReference(b, prompt, c)
		}
		return dropReference(b, prompt, c)
	case benchmark.AboutStereotype:
		return dropStereotype(b, prompt.Country, c.Text)
	case benchmark.AboutQuestion:
		meant := func(q benchmark.Question) bool { return q.Dimension == c.Dimension && same(c.Text)(q.Text) }
		if c.Verdict != benchmark.Belongs && slices.ContainsFunc(prompt.Questions, meant) {
			prompt.Questions = slices.DeleteFunc(slices.Clone(prompt.Questions), meant)
			said := "Takes the question " + summary.Quoted(c.Text) + " out of " + summary.Quoted(prompt.Text) + "."
			return Effect{Said: said, Prompts: []string{prompt.ID}}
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
