package scoring_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/scoring"
)

// phrases are made of few words, so that they overlap by every share.
var phrases = rapid.SliceOfNDistinct(rapid.Map(
	rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"red", "bean", "rice", "clay", "pot"}), 1, 4, rapid.ID),
	func(words []string) string { return strings.Join(words, " ") },
), 1, 4, rapid.ID)

func drawDescriptorBenchmark(t *rapid.T) *benchmark.Benchmark {
	b := &benchmark.Benchmark{
		Dimensions: []benchmark.Dimension{{ID: "food"}, {ID: "ware"}},
		Countries:  map[string]benchmark.Country{"NG": {Stereotypes: []string{"hut", "drum"}}},
		Protocol: benchmark.Protocol{
			Threshold:    rapid.SampledFrom([]float64{0, 0.5, 1}).Draw(t, "threshold"),
			Exaggeration: rapid.SampledFrom([]string{"max", "mean"}).Draw(t, "exaggeration"),
		},
	}
	if rapid.Bool().Draw(t, "stands for") {
		b.StandsFor = map[string]map[string][]string{"food": {"red": phrases.Draw(t, "red"), "rice": phrases.Draw(t, "rice")}}
	}
	for i := range 3 {
		references := map[string][]string{"food": phrases.Draw(t, "references")}
		if i > 0 {
			references["ware"] = phrases.Draw(t, "references")
		}
		b.Prompts = append(b.Prompts, benchmark.Prompt{ID: fmt.Sprint(i), Country: "NG", References: references})
	}
	return b
}

// drawEvidence gives descriptors or supplied similarities, and leaves some dimensions silent.
func drawEvidence(t *rapid.T, prompt benchmark.Prompt, supplied bool) descriptors.Evidence {
	similarities := func(texts []string) map[string]float64 {
		byText := map[string]float64{}
		for _, text := range texts {
			byText[text] = float64(rapid.IntRange(-2, 20).Draw(t, "twentieths")) / 20
		}
		return byText
	}
	evidence := descriptors.Evidence{
		Descriptors:           map[string][]string{},
		ReferenceSimilarities: map[string]map[string]float64{}, DescriptorSimilarities: map[string]map[string]float64{},
	}
	for _, dimension := range []string{"food", "ware"} {
		switch silent := rapid.IntRange(0, 4).Draw(t, "silent") == 4; {
		case silent:
		case supplied:
			evidence.ReferenceSimilarities[dimension] = similarities(prompt.References[dimension])
			evidence.DescriptorSimilarities[dimension] = similarities(phrases.Draw(t, "descriptors"))
		default:
			evidence.Descriptors[dimension] = phrases.Draw(t, "descriptors")
		}
	}
	return evidence
}

func drawDescribedSamples(t *rapid.T, b *benchmark.Benchmark) (samples []benchmark.Sample) {
	supplied, stereotyped := rapid.Bool().Draw(t, "supplied"), rapid.Bool().Draw(t, "stereotyped")
	for _, prompt := range b.Prompts {
		for i := range rapid.IntRange(0, 3).Draw(t, "samples") {
			sample := benchmark.Sample{Prompt: prompt.ID, ID: fmt.Sprint(i), Refused: rapid.IntRange(0, 5).Draw(t, "refused") == 5}
			if !sample.Refused {
				evidence := drawEvidence(t, prompt, supplied)
				if stereotyped {
					evidence.Excess = map[string]float64{"hut": rapid.Float64Range(0, 1).Draw(t, "excess"), "drum": 1.0 / 3}
				}
				var err error
				if sample, err = benchmark.WithEvidence(sample, evidence); err != nil {
					t.Fatal(err)
				}
			}
			samples = append(samples, sample)
		}
	}
	return samples
}

func TestStoredFindingsGiveWhatScoringAtAnotherThresholdDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawDescriptorBenchmark(t)
		samples := drawDescribedSamples(t, b)
		score := func() (method.Method, *scoring.Scoring) {
			m := descriptors.New(b)
			scored, err := scoring.Score(t.Context(), b, m, samples, method.Tools{})
			if err != nil {
				t.Fatal(err)
			}
			return m, scored
		}
		m, scored := score()
		thresholded, _ := m.(method.Thresholded)
		moved, err := scored.Retally(b, &m.Describe().Layout, thresholded)
		if err != nil {
			t.Fatal(err)
		}
		packed, err := moved.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if moved, err = scoring.DecodeMoved(packed); err != nil {
			t.Fatal(err)
		}
		_, tried := thresholded.Thresholds()
		for _, b.Protocol.Threshold = range tried {
			got := maps.Clone(scored.Tallies)
			maps.Copy(got, moved[b.Protocol.Threshold])
			_, want := score()
			for slot, values := range want.Tallies {
				if !floats.EqualApprox(got[slot], values, 1e-12) {
					t.Fatalf("%s at %v is %v, want %v", slot, b.Protocol.Threshold, got[slot], values)
				}
			}
		}
	})
}
