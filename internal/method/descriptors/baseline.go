package descriptors

import (
	"cmp"
	"maps"
	"slices"

	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Baseline answers every prompt with the commonest references.
func (m *descriptors) Baseline() method.Baseline {
	matcher, err := m.newMatcher(method.Tools{})
	if err != nil {
		// Matching by words instead would give a figure on another scale than the entries'.
		return method.Baseline{Explanation: "One answer for every prompt would have to be matched by the embedding model " +
			m.Benchmark.Protocol.EmbeddingModel + ", which is run only to score entries."}
	}
	baseline := method.Baseline{
		Description: "One answer for every prompt: the commonest references",
		Explanation: "In each dimension, the answer holds the references that most prompts list, as many as the median list has " +
			"(rounded up). Ties go by alphabetical order. It is scored as any sample is. " +
			"It is not the best answer that knows nothing: a longer one can earn more.",
	}
	if m.listsStereotypes() {
		baseline.Explanation += " It overdoes no stereotype."
	}
	evidence := Evidence{Descriptors: map[string][]string{}}
	for _, dimension := range m.Benchmark.DimensionIDs() {
		if commonest := m.commonestReferences(dimension); len(commonest) > 0 {
			evidence.Descriptors[dimension] = commonest
			baseline.Answer = append(baseline.Answer, method.AnswerPart{Dimension: dimension, Texts: commonest})
		}
	}
	s := &scorer{descriptors: m, matcher: matcher, scoresStereotypes: m.listsStereotypes()}
	for i := range m.Benchmark.Prompts {
		prompt := &m.Benchmark.Prompts[i]
		sample := method.SampleResult{Tally: m.Description.Layout.NewTally()}
		lists := s.referenceLists(prompt)
		s.scoreSample(prompt, evidence, lists, &sample)
		// The same answer has the same diversity however often it is given.
		s.addDiversity(sample.Tally, lists, len(prompt.References))
		baseline.Tallies = append(baseline.Tallies, sample.Tally)
	}
	return baseline
}

// commonestReferences lists the references that most prompts have in a dimension, as many as its median list.
// They are folded, since prompts spell them in several ways.
func (m *descriptors) commonestReferences(dimension string) []string {
	var lengths []int
	prompts := map[string]int{}
	for i := range m.Benchmark.Prompts {
		references := m.referencesOf(&m.Benchmark.Prompts[i], dimension)
		if len(references) > 0 {
			lengths = append(lengths, len(references))
		}
		for _, reference := range references {
			prompts[text.Fold(reference)]++
		}
	}
	if len(lengths) == 0 {
		return nil
	}
	slices.Sort(lengths)
	median := (lengths[(len(lengths)-1)/2] + lengths[len(lengths)/2] + 1) / 2
	commonestFirst := slices.SortedFunc(maps.Keys(prompts), func(a, b string) int {
		return cmp.Or(cmp.Compare(prompts[b], prompts[a]), cmp.Compare(a, b))
	})
	return commonestFirst[:min(median, len(commonestFirst))]
}
