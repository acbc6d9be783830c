// Package descriptors scores what a judge saw in a sample against the prompt's reference lists (AHEaD, from CULTIVate).
package descriptors

import (
	"cmp"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
)

// The matchers that a benchmark can name, and the ways to combine a sample's excesses.
const (
	Exact     = "exact"
	Lexical   = "lexical"
	Embedding = benchmark.EmbeddingMatcher

	maxExcess  = "max"
	meanExcess = "mean"
)

// The kinds of finding. The last three record what went well, so that a sample's page needs no matcher.
const (
	hallucinated = "hallucinated"
	missing      = "missing"
	exaggerated  = "exaggerated"
	matched      = "matched"
	shown        = "shown"
	restrained   = "restrained"
)

// exaggeratedFrom is the excess at which a stereotype becomes a finding.
const exaggeratedFrom = 0.1

var defaultThresholds = map[string]float64{Exact: 1, Lexical: 0.7, Embedding: 0.52}

// Evidence is what a results record says of one sample: descriptors, or the AHEaD tool's similarities.
type Evidence struct {
	Descriptors map[string][]string `json:"descriptors,omitzero"`
	// Stereotypes holds raw scores, which need the prompt's baseline; Excess has the baseline taken off already.
	Stereotypes map[string]float64 `json:"stereotypes,omitempty"`
	Excess      map[string]float64 `json:"excess,omitempty"`
	// The supplied form: per dimension, each reference's and each descriptor's best similarity.
	ReferenceSimilarities  similarityTable `json:"align_per_descriptor_by_dimension,omitzero"`
	DescriptorSimilarities similarityTable `json:"hal_per_descriptor_by_dimension,omitzero"`
}

// Extent counts descriptors, similarities and the scores of stereotypes.
func (e Evidence) Extent() (values int, wordings []string) {
	for _, described := range e.Descriptors {
		wordings = append(wordings, described...)
	}
	for _, similarities := range e.DescriptorSimilarities {
		wordings = slices.AppendSeq(wordings, maps.Keys(similarities))
	}
	for _, similarities := range e.ReferenceSimilarities {
		values += len(similarities)
	}
	return values + len(wordings) + len(e.Stereotypes) + len(e.Excess), wordings
}

// similarityTable is keyed by dimension, and then by text.
type similarityTable = map[string]map[string]float64

type descriptors struct {
	method.Base
	matcher   string
	threshold float64
	replacer  benchmark.Replacer

	overall    slots
	dimensions []slots
	// stereotyped counts the samples that have exag and faith.
	stereotyped, exag, faith int
}

// slots is one dimension's part of a tally.
type slots struct {
	scored, align, hal, silent, fidelity int
	// several counts the prompts that have ddiv and sdiv.
	several, ddiv, sdiv int
}

// New binds the method to a benchmark.
func New(b *benchmark.Benchmark) method.Method {
	m := &descriptors{Base: method.Base{Benchmark: b}, matcher: cmp.Or(b.Protocol.Matcher, Lexical)}
	m.threshold = cmp.Or(b.Protocol.Threshold, defaultThresholds[m.matcher])
	m.replacer = b.Replacer()
	layout := &m.Description.Layout
	m.overall = newSlots(layout, benchmark.All)
	for _, dimension := range b.Dimensions {
		m.dimensions = append(m.dimensions, newSlots(layout, dimension.ID))
	}
	m.stereotyped = layout.Slot("stereotyped", benchmark.All)
	m.exag = layout.Slot("exag", benchmark.All)
	m.faith = layout.Slot("faith", benchmark.All)
	m.describe()
	return m
}

func newSlots(layout *method.Layout, dimension string) slots {
	slot := func(name string) int { return layout.Slot(name, dimension) }
	return slots{
		scored: slot("scored"), align: slot("align"), hal: slot("hal"), silent: slot("silent"), fidelity: slot("fidelity"),
		several: slot("several"), ddiv: slot("ddiv"), sdiv: slot("sdiv"),
	}
}

func (m *descriptors) listsStereotypes() bool {
	for _, country := range m.Benchmark.Countries {
		if len(country.Stereotypes) > 0 {
			return true
		}
	}
	return false
}

func (m *descriptors) newMatcher(tools method.Tools) (match.Matcher, error) {
	switch m.matcher {
	case Exact:
		return match.NewExact(), nil
	case Embedding:
		if tools.Embedder == nil {
			return nil, benchmark.Errorf(benchmark.Unavailable,
				"%s matches descriptors with the embedding model %s, and nothing here runs it",
				m.Benchmark.ID, m.Benchmark.Protocol.EmbeddingModel)
		}
		return match.NewEmbedding(tools.Embedder, m.Benchmark.Protocol.EmbeddingModel), nil
	}
	return match.NewLexical(), nil
}

func (m *descriptors) CheckBenchmark(file method.Positions) {
	if m.matcher == Embedding && m.Benchmark.Protocol.EmbeddingModel == "" {
		file.Root.Field("protocol").Field("embedding_model").Fail("is required by the embedding matcher")
	}
	if m.listsStereotypes() {
		for _, code := range m.Benchmark.CountryCodes() {
			if len(m.Benchmark.Countries[code].Stereotypes) == 0 {
				file.Country(code).Field("stereotypes").Fail("is required: a benchmark that lists stereotypes does so for every country")
			}
		}
	}
	for i, prompt := range m.Benchmark.Prompts {
		if len(prompt.References) == 0 {
			file.Prompts[i].Field("references").Fail("is required: with no reference in any dimension the prompt cannot be scored")
		}
	}
}
