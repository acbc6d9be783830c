// Package method defines what a way of scoring must provide. Each method is a package below this one.
//
// A method reduces each prompt's samples to a Tally: a short vector of numbers that add up, such as a sum and a count.
// Its Description names the tally's slots, and says how a country's summed tally becomes each figure. Filters,
// intervals, gaps and ranks then only add tallies, so boards and pages need to know no method by name. On the way in,
// a Reader checks each record and gives the sample its evidence, which only the method can look inside. A Scorer turns
// one prompt's evidence into its tally and each sample's findings. On the way out, Panels lays a sample out as paired
// lists, tables or bars, which any page can show.
package method

import (
	"context"
	"io"
	"maps"

	"gonum.org/v1/gonum/floats"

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
	CheckBenchmark(file Positions)
	// NewReader starts reading one entry's records.
	NewReader(limits Limits) Reader
	// NewScorer starts scoring one entry's samples, which intake has checked and sorted.
	NewScorer(ctx context.Context, samples []benchmark.Sample, tools Tools) (Scorer, error)
	// Baseline works out what knowing nothing earns. It may take a moment, but needs no Tools.
	Baseline() Baseline
	// Prune removes stored evidence about dimensions, questions and so on that this version no longer has.
	Prune(prompt *benchmark.Prompt, sample benchmark.Sample) (benchmark.Sample, error)
	// Chances says which findings could occur in a sample of a prompt.
	Chances(prompt *benchmark.Prompt) []Chance
	// Panels lays out one sample so that a reader can check its score by eye.
	Panels(prompt *benchmark.Prompt, sample benchmark.Sample, findings []benchmark.Finding) ([]Panel, error)
	// Working shows how one sample's headline figure adds up.
	Working(prompt *benchmark.Prompt, sample benchmark.Sample, findings []benchmark.Finding) (Working, error)
}

// Base is what every Method embeds.
type Base struct {
	Benchmark   *benchmark.Benchmark
	Description Description
}

// Describe gives the Description, which the method fills in when it is made.
func (b *Base) Describe() *Description { return &b.Description }

// Finish serves a Reader that has nothing to check across records.
func (*Base) Finish(*benchmark.Problems) benchmark.EvidenceKind { return benchmark.Recomputed }

// Commented is a Method whose evidence holds what people wrote, some of which may have to be withheld.
type Commented interface {
	// KeepComments blanks the comments for which keep is false. That changes no figure.
	KeepComments(sample benchmark.Sample, keep func(comment string) bool) (benchmark.Sample, error)
}

// Suppliable is a Method that, where it NeedsEmbedder, can also take evidence with the similarities in it.
type Suppliable interface {
	// Supply rewrites a sample's evidence from its findings, so that it comes to the same figures with no Tools.
	Supply(sample benchmark.Sample, findings []benchmark.Finding) (benchmark.Sample, error)
}

// Judged is a Method whose evidence is a judge's answers to set questions.
type Judged interface {
	// Answers lists the answers about a sample. A question that got none is left out.
	Answers(prompt *benchmark.Prompt, sample benchmark.Sample) ([]Answer, error)
}

// Answer is what a judge said to one question.
type Answer struct {
	Question, Dimension string
	// Given is Yes, No or a number. Expected is the one that earns all the credit.
	Given, Expected string
}

// The answers to a question that has no scale.
const (
	Yes = "yes"
	No  = "no"
)

// Positions holds the parts of a parsed benchmark file, so that a problem can name its line.
type Positions struct {
	Root      *record.Value
	Prompts   []*record.Value
	Countries map[string]*record.Value
}

// Country is where a country is described, or where it ought to be.
func (p Positions) Country(code string) *record.Value {
	if country, ok := p.Countries[code]; ok {
		return country
	}
	return p.Root.Field("countries").Field(code)
}

// Limits bounds the texts in a record.
type Limits struct {
	Descriptors      int
	DescriptorLength int
	// TextLength bounds a comment.
	TextLength int
}

// Evidence is what a record says of one sample. It is stored as JSON.
type Evidence interface {
	// Extent counts its descriptors, answers, ratings and the like, and lists the texts that its sender has worded freely.
	// Intake bounds both, since the memory that scoring takes grows with them.
	Extent() (values int, wordings []string)
}

// Reader checks the evidence of one entry, record by record.
type Reader interface {
	// Read checks a record's evidence, reports what is wrong on the record, and returns it for encoding.
	// It is not called for a refused sample.
	Read(prompt *benchmark.Prompt, record *record.Value) Evidence
	// Finish reports what is wrong with the entry as a whole, and says what kind of evidence it is.
	Finish(problems *benchmark.Problems) benchmark.EvidenceKind
}

// Tools is what the operator has set up for scoring.
type Tools struct {
	// Embedder may be nil.
	Embedder match.Embedder
	// Progress, which may be nil, is told how far an entry has got that is embedded in several parts.
	Progress io.Writer
}

// CanEmbed reports whether there is an Embedder that may have a benchmark's model.
func (t Tools) CanEmbed(b *benchmark.Benchmark) bool {
	if local, isLocal := t.Embedder.(match.Local); isLocal {
		return local.Has(b.Protocol.EmbeddingModel)
	}
	return t.Embedder != nil
}

// AsksEndpoint reports whether embedding waits for another server.
func (t Tools) AsksEndpoint() bool {
	_, isLocal := t.Embedder.(match.Local)
	return t.Embedder != nil && !isLocal
}

// Scorer scores one entry, prompt by prompt. Several goroutines may use it at once, unless the method NeedsEmbedder.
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
		floats.Add(result.Tally, result.Samples[i].Tally)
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

// KeepKeys deletes from a map the keys that match none of the names. They are compared as ids are.
func KeepKeys[V any](values map[string]V, names []string) {
	known := record.NewChoices("", names...)
	maps.DeleteFunc(values, func(key string, _ V) bool {
		_, found := known.Find(key)
		return !found
	})
}
