package descriptors

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
)

var _ method.Marked = (*descriptors)(nil)

var markOfKind = map[string]method.Mark{
	shown: method.Matched, matched: method.Matched, missing: method.Missing, hallucinated: method.Hallucinated,
}

func (m *descriptors) Marks(prompt *benchmark.Prompt, sample benchmark.Sample, findings []benchmark.Finding) ([]method.Marks, error) {
	evidence, err := benchmark.EvidenceOf[Evidence](sample)
	if err != nil {
		return nil, err
	}
	var all []method.Marks
	for _, dimension := range m.Benchmark.Dimensions {
		if marks := m.marksIn(dimension, prompt, evidence, findings); len(marks.References.Words) > 0 {
			all = append(all, marks)
		}
	}
	return all, nil
}

func (m *descriptors) marksIn(dimension benchmark.Dimension, prompt *benchmark.Prompt, evidence Evidence,
	findings []benchmark.Finding) method.Marks {
	replace := func(written string) []string { return m.replacer.Replace(dimension.ID, []string{written}) }
	listOf := func(given []string, kinds ...string) method.WordList {
		words := lists.Map(ofKinds(findings, dimension.ID, kinds...), wordOf)
		if len(m.replacer[dimension.ID]) == 0 {
			return method.WordList{Words: words}
		}
		return method.NewWordList(words, given, replace)
	}
	return method.Marks{
		Dimension:   dimension,
		References:  listOf(prompt.References[dimension.ID], shown, missing),
		Descriptors: listOf(evidence.Descriptors[dimension.ID], matched, hallucinated),
	}
}

func wordOf(f benchmark.Finding) method.Word {
	return method.Word{Text: f.Text, Dimension: f.Dimension, Mark: markOfKind[f.Kind], Nearest: f.Nearest}
}
