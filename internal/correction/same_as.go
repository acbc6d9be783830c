package correction

import (
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// addSameAs makes a correction's text stand for its other wording. Scoring replaces a wording only once, so it leaves no
// chain: the text stands for what the other wording does, and lists that hold the text follow it.
func addSameAs(b *benchmark.Benchmark, c benchmark.Correction) (Effect, error) {
	if !slices.Contains(b.DimensionIDs(), c.Dimension) {
		return Effect{Said: "Nothing changes: the dimension is no longer in the benchmark."}, nil
	}
	replacer := b.Replacer()
	quoted, other := summary.Quoted(c.Text), summary.Quoted(c.SameAs)
	standsFor := replacer.StandsFor(c.Dimension, c.Text)
	replacements := replacer.Replace(c.Dimension, []string{c.SameAs})
	switch {
	case sameTexts(replacer.Replace(c.Dimension, []string{c.Text}), replacements):
		return Effect{Said: "Nothing changes: " + quoted + " and " + other + " count as the same already."}, nil
	case standsFor != nil:
		return Effect{}, benchmark.Errorf(benchmark.Conflict,
			"%s cannot be made the same as %s, since it stands for %s already", quoted, other, quotedList(standsFor))
	case slices.ContainsFunc(replacements, same(c.Text)):
		return Effect{}, benchmark.Errorf(benchmark.Conflict,
			"%s cannot be made the same as %s, which stands for more: %s", quoted, other, quotedList(replacements))
	}

	said := "Makes " + quoted + " stand for " + quotedList(replacements)
	if replacer.StandsFor(c.Dimension, c.SameAs) != nil {
		said += ", as " + other + " does,"
	}
	said += " in the whole benchmark (" + b.DimensionName(c.Dimension) + "): in every country’s references and every model’s answers."
	if followers := putStandsFor(b, c.Dimension, c.Text, replacements); len(followers) > 0 {
		said += " It is also replaced in what " + quotedList(followers) + " stood for."
	}
	return Effect{Said: said, Everywhere: true}, nil
}

// putStandsFor adds a wording to a copy of StandsFor. It gives the other wordings whose lists held it.
func putStandsFor(b *benchmark.Benchmark, dimension, wording string, replacements []string) (followers []string) {
	added := benchmark.Replacer{dimension: {text.Fold(wording): replacements}}
	wordings := map[string][]string{wording: replacements}
	for other, list := range b.StandsFor[dimension] {
		wordings[other] = added.Replace(dimension, list)
		if slices.ContainsFunc(list, same(wording)) {
			followers = append(followers, other)
		}
	}
	standsFor := map[string]map[string][]string{}
	maps.Copy(standsFor, b.StandsFor)
	standsFor[dimension] = wordings
	b.StandsFor = standsFor
	slices.Sort(followers)
	return followers
}

// sameTexts holds for two lists without repeats that differ at most in order, case and spacing.
func sameTexts(a, b []string) bool {
	return len(a) == len(b) && len(text.Distinct(slices.Concat(a, b))) == len(a)
}

func quotedList(texts []string) string { return text.JoinSome(lists.Map(texts, summary.Quoted), 6) }
