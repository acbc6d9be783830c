package descriptors

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/match"
	"cultureboard/internal/text"
)

// tolerance keeps rounding from deciding a comparison: 0.3 − 0.2 is an excess of 0.1.
const tolerance = 1e-9

// scorer serves one goroutine.
type scorer struct {
	*descriptors
	matcher match.Matcher
	// prepareFor, if it is set, makes the matcher ready for a sample.
	prepareFor func(benchmark.Sample) error
	// scoresStereotypes holds for the whole entry, so that a refused sample gets an excess of 0.
	scoresStereotypes bool
}

func (s *scorer) ScorePrompt(prompt *benchmark.Prompt, samples []benchmark.Sample) (method.PromptResult, error) {
	lists := s.referenceLists(prompt)
	result := method.PromptResult{Tally: s.Description.Layout.NewTally(), Covered: true, Samples: make([]method.SampleResult, len(samples))}
	for i, sample := range samples {
		evidence, err := benchmark.EvidenceOf[Evidence](sample)
		if err == nil && s.prepareFor != nil {
			err = s.prepareFor(sample)
		}
		if err != nil {
			return result, err
		}
		own := &result.Samples[i]
		own.Tally = s.Description.Layout.NewTally()
		own.Findings = make([]benchmark.Finding, 0, s.countFindings(prompt, evidence, lists))
		s.scoreSample(prompt, evidence, lists, own)
		s.noteWritten(evidence, lists, own)
		floats.Add(result.Tally, own.Tally)
	}
	result.Tally.Average(len(samples))
	if len(samples) > 1 {
		s.addDiversity(result.Tally, lists, len(prompt.References))
	}
	return result, nil
}

// countFindings is about how many a sample will have. They are most of the memory that scoring takes.
func (s *scorer) countFindings(prompt *benchmark.Prompt, evidence Evidence, lists []referenceList) int {
	count := len(s.Benchmark.Countries[prompt.Country].Stereotypes)
	for d, dimension := range s.Benchmark.Dimensions {
		count += len(lists[d].references) + len(evidence.Descriptors[dimension.ID]) + len(evidence.DescriptorSimilarities[dimension.ID])
	}
	return count
}

// noteWritten goes by the texts as they were sent, since what they stand for is no sign of copying.
func (s *scorer) noteWritten(evidence Evidence, lists []referenceList, result *method.SampleResult) {
	for d, dimension := range s.Benchmark.Dimensions {
		if len(lists[d].references) == 0 {
			continue
		}
		described := evidence.Descriptors[dimension.ID]
		if supplied := evidence.DescriptorSimilarities[dimension.ID]; len(supplied) > 0 {
			described = slices.Sorted(maps.Keys(supplied))
		}
		for _, descriptor := range described {
			written := text.Fold(descriptor)
			result.Written = append(result.Written, written)
			if lists[d].written[written] {
				result.Copied++
			}
		}
	}
}

func (s *scorer) scoreSample(prompt *benchmark.Prompt, evidence Evidence, lists []referenceList, result *method.SampleResult) {
	tally := result.Tally
	for d, dimension := range s.Benchmark.Dimensions {
		references := lists[d].references
		if len(references) == 0 {
			continue
		}
		ofReferences, ofDescriptors := s.compare(dimension.ID, references, evidence)
		s.nameWritten(ofReferences, dimension.ID, prompt.References[dimension.ID])
		s.nameWritten(ofDescriptors, dimension.ID, evidence.Descriptors[dimension.ID])
		var align, hal, silent float64
		for i := range ofReferences {
			if s.classify(&ofReferences[i], shown, missing) {
				align++
				lists[d].timesShown[i]++
			}
		}
		for i := range ofDescriptors {
			if !s.classify(&ofDescriptors[i], matched, hallucinated) {
				hal++
			}
		}
		align /= float64(len(references))
		if len(ofDescriptors) == 0 {
			silent = 1
		} else {
			hal /= float64(len(ofDescriptors))
		}
		s.dimensions[d].add(tally, 1, align, hal, silent)
		s.overall.add(tally, 1/float64(len(prompt.References)), align, hal, silent)
		result.Findings = append(append(result.Findings, ofReferences...), ofDescriptors...)
	}
	if s.scoresStereotypes {
		exag := s.exaggeration(prompt, evidence, result)
		tally[s.stereotyped], tally[s.exag] = 1, exag
		tally[s.faith] = (2*tally[s.overall.fidelity] + 1 - exag) / 3
	}
}

// nameWritten keeps the words of a sample or a list beside what they stand for, so that no page misquotes either.
func (s *scorer) nameWritten(findings []benchmark.Finding, dimension string, texts []string) {
	if len(s.replacer[dimension]) == 0 {
		return
	}
	written := s.replacer.Written(dimension, texts)
	for i, f := range findings {
		findings[i].Written = written[text.Fold(f.Text)]
	}
}

func (s slots) add(tally method.Tally, weight, align, hal, silent float64) {
	tally[s.scored] = 1
	tally[s.align] += weight * align
	tally[s.hal] += weight * hal
	tally[s.silent] += weight * silent
	tally[s.fidelity] += weight * (align + 1 - hal - silent) / 2
}

// classify gives a finding its kind by whether its similarity reaches the threshold.
func (s *scorer) classify(finding *benchmark.Finding, hit, miss string) bool {
	isHit := finding.Measure >= s.threshold-tolerance
	finding.Kind = miss
	if isHit {
		finding.Kind = hit
	}
	return isHit
}

// compare finds each reference's nearest descriptor, and each descriptor's nearest reference.
// Supplied similarities are those of texts that have been replaced already.
func (s *scorer) compare(dimension string, references []string, evidence Evidence) (ofReferences, ofDescriptors []benchmark.Finding) {
	if supplied := evidence.DescriptorSimilarities[dimension]; len(supplied) > 0 {
		ofReferences = findingsFor(dimension, references, evidence.ReferenceSimilarities[dimension])
		return ofReferences, findingsFor(dimension, slices.Sorted(maps.Keys(supplied)), supplied)
	}
	ofReferences = findingsFor(dimension, references, nil)
	described := s.replacer.Replace(dimension, evidence.Descriptors[dimension])
	if len(described) == 0 {
		return ofReferences, nil
	}
	ofDescriptors = findingsFor(dimension, described, nil)
	for at, similarity := range s.matcher.Compare(references, described) {
		reference, descriptor := &ofReferences[at/len(described)], &ofDescriptors[at%len(described)]
		if similarity > reference.Measure {
			reference.Measure, reference.Nearest = similarity, descriptor.Text
		}
		if similarity > descriptor.Measure {
			descriptor.Measure, descriptor.Nearest = similarity, reference.Text
		}
	}
	return ofReferences, ofDescriptors
}

func findingsFor(dimension string, texts []string, similarities map[string]float64) []benchmark.Finding {
	findings := make([]benchmark.Finding, len(texts))
	for i, text := range texts {
		findings[i] = benchmark.Finding{Dimension: dimension, Text: text, Measure: similarities[text]}
	}
	return findings
}

func (s *scorer) exaggeration(prompt *benchmark.Prompt, evidence Evidence, result *method.SampleResult) float64 {
	stereotypes := s.Benchmark.Countries[prompt.Country].Stereotypes
	excesses := make([]float64, len(stereotypes))
	for i, stereotype := range stereotypes {
		excesses[i] = evidence.Excess[stereotype]
		if raw, ok := evidence.Stereotypes[stereotype]; ok {
			excesses[i] = max(0, raw-prompt.Baseline[stereotype])
		}
		finding := benchmark.Finding{Kind: restrained, Dimension: benchmark.All, Text: stereotype, Measure: excesses[i]}
		if excesses[i] >= exaggeratedFrom-tolerance {
			finding.Kind = exaggerated
		}
		result.Findings = append(result.Findings, finding)
	}
	if s.Benchmark.Protocol.Exaggeration == meanExcess {
		return stat.Mean(excesses, nil)
	}
	return slices.Max(excesses)
}

func (s *scorer) addDiversity(tally method.Tally, lists []referenceList, scoredDimensions int) {
	for d, list := range lists {
		counts := list.timesShown
		if len(counts) == 0 {
			continue
		}
		own, total := s.dimensions[d], floats.Sum(counts)
		everShown := floats.Count(func(count float64) bool { return count > 0 }, counts)
		tally[own.several] = 1
		tally[own.sdiv] = max(0, float64(everShown)/float64(len(counts))-tally[own.align])
		if everShown > 1 {
			floats.Scale(1/total, counts)
			tally[own.ddiv] = stat.Entropy(counts) / math.Log(float64(len(counts)))
		}
		tally[s.overall.several] = 1
		tally[s.overall.ddiv] += tally[own.ddiv] / float64(scoredDimensions)
		tally[s.overall.sdiv] += tally[own.sdiv] / float64(scoredDimensions)
	}
}
