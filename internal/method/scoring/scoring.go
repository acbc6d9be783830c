// Package scoring runs a benchmark's method over an entry's samples, and packs the outcome for storage.
//
// A Scoring has three packed parts. Tallies holds a column of little-endian doubles per slot, under the slot's name.
// Terms holds each text of the findings once, behind its length. Each prompt with samples has a Block: its findings as
// varints, in which a text is an index into Terms and a measure has four decimals, and its samples' own figures as
// JSON. The terms and both halves of a block are compressed where that pays. These bytes are stored, so every later
// release must be able to read them.
package scoring

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/compressed"
	"cultureboard/internal/method"
)

// Scoring is one entry scored on one benchmark version by one formula. It never changes.
type Scoring struct {
	Formula int
	// Unfit says why the entry's evidence cannot be scored on this version.
	Unfit   string
	Tallies Tallies
	// Raters lists who rated in each country.
	Raters map[string][]string
	// Scores is every unfiltered figure or, for a reported entry, the paper's figures.
	Scores []benchmark.Score
	// Terms is the texts that Blocks refers to.
	Terms  Terms
	Blocks []Block
}

// Block holds the packed findings and measures of one prompt's samples.
type Block struct {
	Prompt   string
	Findings []byte
	Measures []byte
}

// Measure is one sample's own figures, and what people and other metrics made of it.
type Measure struct {
	Sample  string `json:"sample"`
	Refused bool   `json:"refused,omitempty"`
	// Figures is keyed by FigureName.
	Figures    map[string]float64   `json:"figures,omitempty"`
	Human      *float64             `json:"human,omitempty"`
	External   map[string]float64   `json:"external,omitempty"`
	Judgements map[string][]float64 `json:"judgements,omitempty"`
	// Written counts the evidence's free texts, and Copied those that are the benchmark's own.
	Written int `json:"written,omitempty"`
	Copied  int `json:"copied,omitempty"`
	// Digest is the same for the same evidence, and 0 for a refusal.
	Digest uint32 `json:"digest,omitempty"`
}

// FigureName is a figure's key in Measure.Figures.
func FigureName(key method.Key) string { return key.Metric + "/" + key.Dimension }

// ReadMeasures decodes a block's measures.
func (b Block) ReadMeasures() ([]Measure, error) {
	plain, err := compressed.Unpack(b.Measures)
	if err != nil {
		return nil, err
	}
	var measures []Measure
	err = json.Unmarshal(plain, &measures)
	return measures, err
}

// Score scores samples that intake has checked against b and sorted. It leaves Scores to the board.
func Score(ctx context.Context, b *benchmark.Benchmark, m method.Method, samples []benchmark.Sample, tools method.Tools) (*Scoring, error) {
	scorer, err := m.NewScorer(ctx, samples, tools)
	if err != nil {
		return nil, err
	}
	described := m.Describe()
	slots := described.Layout.Names()
	scoring := &Scoring{Formula: described.Formula, Tallies: newTallies(slots, len(b.Prompts)), Raters: map[string][]string{}}
	packer := &packer{terms: Terms{""}, index: map[string]int{"": 0}}
	raters := map[string]map[string]bool{}
	for scored := range (promptScorer{b, described, scorer}).each(ctx, samples) {
		if scored.err != nil {
			return nil, scored.err
		}
		prompt := &b.Prompts[scored.at]
		scoring.Tallies.set(scored.at, slots, scored.samples, scored.result)
		findings := compressed.Pack(packer.pack(scored.samples, scored.result.Samples))
		scoring.Blocks = append(scoring.Blocks, Block{Prompt: prompt.ID, Findings: findings, Measures: scored.measures})
		for _, sample := range scored.result.Samples {
			for _, id := range sample.Raters {
				if raters[prompt.Country] == nil {
					raters[prompt.Country] = map[string]bool{}
				}
				raters[prompt.Country][id] = true
			}
		}
	}
	for country, ids := range raters {
		scoring.Raters[country] = slices.Sorted(maps.Keys(ids))
	}
	scoring.Terms = packer.terms
	return scoring, nil
}

func measure(described *method.Description, prompt *benchmark.Prompt, samples []benchmark.Sample, result method.PromptResult) []Measure {
	measures := make([]Measure, len(samples))
	for i, sample := range samples {
		own, figures := result.Samples[i], map[string]float64{}
		for _, key := range described.Together {
			if value := described.Figure(key).ValueOf(prompt.Country, own.Tally); !math.IsNaN(value) {
				figures[FigureName(key)] = value
			}
		}
		measures[i] = Measure{
			Sample: sample.ID, Refused: sample.Refused, Figures: figures,
			Human: sample.Human, External: sample.External, Judgements: own.Judgements,
			Written: len(own.Written), Copied: own.Copied, Digest: digest(sample, own.Written),
		}
	}
	return measures
}

// digest adds up the free texts' checksums, so that shuffling them hides nothing.
func digest(sample benchmark.Sample, written []string) (sum uint32) {
	for _, text := range written {
		sum += crc32.ChecksumIEEE([]byte(text))
	}
	if len(written) == 0 && !sample.Refused {
		return crc32.ChecksumIEEE(sample.Evidence)
	}
	return sum
}
