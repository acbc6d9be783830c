// Package scoring runs a benchmark's method over an entry's samples, and packs the outcome for keeping.
package scoring

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"cultureboard/internal/benchmark"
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

// Block holds what is known of each sample of one prompt.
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
	var measures []Measure
	err := json.Unmarshal(b.Measures, &measures)
	return measures, err
}

// Score scores samples that intake has checked against b and sorted. It leaves Scores to the board.
func Score(ctx context.Context, b *benchmark.Benchmark, m method.Method, samples []benchmark.Sample, tools method.Tools) (*Scoring, error) {
	scorer, err := m.NewScorer(ctx, samples, tools)
	if err != nil {
		return nil, err
	}
	described := m.Describe()
	scoring := &Scoring{Formula: described.Formula, Tallies: newTallies(described.Layout.Names(), len(b.Prompts)), Raters: map[string][]string{}}
	packer, raters := newPacker(), map[string]map[string]bool{}
	for len(samples) > 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		end := slices.IndexFunc(samples, func(s benchmark.Sample) bool { return s.Prompt != samples[0].Prompt })
		if end < 0 {
			end = len(samples)
		}
		at, _ := b.PromptIndex(samples[0].Prompt)
		prompt, ofPrompt := &b.Prompts[at], samples[:end]
		samples = samples[end:]

		result, err := scorer.ScorePrompt(prompt, ofPrompt)
		if err != nil {
			return nil, err
		}
		measures, err := json.Marshal(measure(described, prompt, ofPrompt, result))
		if err != nil {
			return nil, err
		}
		scoring.Tallies.set(at, described.Layout.Names(), ofPrompt, result)
		scoring.Blocks = append(scoring.Blocks, Block{Prompt: prompt.ID, Findings: packer.pack(ofPrompt, result.Samples), Measures: measures})
		for _, sample := range result.Samples {
			for _, rater := range sample.Raters {
				if raters[prompt.Country] == nil {
					raters[prompt.Country] = map[string]bool{}
				}
				raters[prompt.Country][rater] = true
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
		figures := map[string]float64{}
		for _, key := range described.Together {
			if value := described.Figure(key).ValueOf(prompt.Country, result.Samples[i].Tally); !math.IsNaN(value) {
				figures[FigureName(key)] = value
			}
		}
		measures[i] = Measure{
			Sample: sample.ID, Refused: sample.Refused, Figures: figures,
			Human: sample.Human, External: sample.External, Judgements: result.Samples[i].Judgements,
			Written: len(result.Samples[i].Written), Copied: result.Samples[i].Copied, Digest: digest(sample, result.Samples[i].Written),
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
