// Package method is the one abstraction: a method reduces each prompt's samples to a tally, a short vector of numbers
// that add up, and says how a country's summed tally becomes its figures. Everything after that is the same for all.
package method

import (
	"context"
	"maps"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/match"
	"cultureboard/internal/record"
)

// Method is a way of scoring, bound to one benchmark version.
type Method interface {
	Tabular
	// Describe tells the rest of the program what the method measures.
	Describe() *Description
	// CheckBenchmark reports what the method needs and the benchmark file lacks.
	CheckBenchmark(file Places)
	// NewReader starts reading one entry's records.
	NewReader(limits Limits) Reader
	// NewScorer starts scoring one entry's samples.
	NewScorer(ctx context.Context, samples []benchmark.Sample, tools Tools) (Scorer, error)
	// Prune takes out of stored evidence whatever is about something that this version no longer has.
	Prune(prompt *benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error)
	// Chances says which findings could occur in a sample of a prompt.
	Chances(prompt *benchmark.Prompt) []Chance
	// Panels lays out one sample so that a reader can check its score by eye.
	Panels(prompt *benchmark.Prompt, sample benchmark.Sample, findings []benchmark.Finding) ([]Panel, error)
}

// Places leads from a benchmark back to its file, so that a problem can name its line.
type Places struct {
	Root      *record.Value
	Prompts   []*record.Value
	Countries map[string]*record.Value
}

// Country is where a country is described, or where it ought to be.
func (p Places) Country(code string) *record.Value {
	if place, ok := p.Countries[code]; ok {
		return place
	}
	return p.Root.Field("countries").Field(code)
}

// Limits bounds the lists of texts in a record.
type Limits struct {
	Descriptors      int
	DescriptorLength int
}

// Reader checks the evidence of one entry, record by record.
type Reader interface {
	// Read checks a record's evidence, reports what is wrong on the record, and returns the sample holding it.
	// It is not called for a refused sample.
	Read(prompt *benchmark.Prompt, record *record.Value, sample benchmark.Sample) (benchmark.Sample, error)
	// Finish reports what is wrong with the entry as a whole, and says what kind of evidence it is.
	Finish(problems *benchmark.Problems) benchmark.EvidenceKind
}

// Recomputed is the Finish of a Reader whose records stand alone.
type Recomputed struct{}

// Finish finds nothing more.
func (Recomputed) Finish(*benchmark.Problems) benchmark.EvidenceKind { return benchmark.Recomputed }

// Tools is what the operator has set up for scoring.
type Tools struct {
	// Embedder is nil where no endpoint is set.
	Embedder match.Embedder
}

// Scorer scores one entry, prompt by prompt.
type Scorer interface {
	ScorePrompt(prompt *benchmark.Prompt, samples []benchmark.Sample) (PromptResult, error)
}

// PromptResult is what one prompt's samples come to.
type PromptResult struct {
	Tally Tally
	// Covered is false where the samples hold nothing that counts towards coverage.
	Covered bool
	// Samples is in the order in which they were given.
	Samples []SampleResult
}

// SampleResult is what one sample comes to.
type SampleResult struct {
	// Tally is the prompt's tally had this been its only sample.
	Tally    Tally
	Findings []benchmark.Finding
	// Written lists the evidence's free texts, and Copied counts those that are the benchmark's own, word for word.
	// Reviewers are warned where either is unusual.
	Written []string
	Copied  int
	// Judgements holds what each person gave, 0–1, per dimension, and Raters who they were.
	Judgements map[string][]float64
	Raters     []string
}

// ScoreEach scores samples one by one from their evidence, and adds up their tallies.
func ScoreEach[E any](layout *Layout, samples []benchmark.Sample, score func(evidence E, result *SampleResult)) (PromptResult, error) {
	result := PromptResult{Tally: layout.NewTally(), Covered: true, Samples: make([]SampleResult, len(samples))}
	for i, sample := range samples {
		evidence, err := benchmark.EvidenceOf[E](sample)
		if err != nil {
			return result, err
		}
		result.Samples[i].Tally = layout.NewTally()
		score(evidence, &result.Samples[i])
		result.Tally.Add(result.Samples[i].Tally)
	}
	return result, nil
}

// EditEvidence decodes a sample's evidence, lets edit change it, and encodes it again.
func EditEvidence[E any](sample benchmark.Sample, edit func(*E)) (benchmark.Sample, error) {
	evidence, err := benchmark.EvidenceOf[E](sample)
	if err != nil {
		return sample, err
	}
	edit(&evidence)
	return benchmark.WithEvidence(sample, evidence)
}

// KeepKeys deletes from a map the keys that are not among some names, as ids are compared.
func KeepKeys[V any](values map[string]V, names []string) {
	known := record.NewChoices("", names...)
	maps.DeleteFunc(values, func(key string, _ V) bool {
		_, found := known.Find(key)
		return !found
	})
}
