package descriptors

import (
	"context"
	"maps"
	"runtime"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

func (m *descriptors) NewScorer(ctx context.Context, samples []benchmark.Sample, tools method.Tools) (method.Scorer, error) {
	stereotyped, err := scoresStereotypes(samples)
	if err != nil {
		return nil, err
	}
	if m.matcher != Embedding {
		pool := make(scorerPool, min(runtime.GOMAXPROCS(0), maxScorers))
		for range cap(pool) {
			matcher, err := m.newMatcher(tools)
			if err != nil {
				return nil, err
			}
			pool <- &scorer{descriptors: m, matcher: matcher, scoresStereotypes: stereotyped}
		}
		return pool, nil
	}
	s := &scorer{descriptors: m, scoresStereotypes: stereotyped}
	stretches := &stretches{scorer: s, ctx: ctx, tools: tools, samples: samples}
	s.prepareFor = stretches.prepareFor
	return s, stretches.prepareFrom(0)
}

// scoresStereotypes asks one sample, since an entry scores them in all that are not refused or in none.
func scoresStereotypes(samples []benchmark.Sample) (bool, error) {
	at := slices.IndexFunc(samples, func(sample benchmark.Sample) bool { return !sample.Refused })
	if at < 0 {
		return false, nil
	}
	evidence, err := benchmark.EvidenceOf[Evidence](samples[at])
	return len(evidence.Stereotypes)+len(evidence.Excess) > 0, err
}

// maxScorers is low, because each reads the common texts for itself, and remembers them.
const maxScorers = 3

// scorerPool lends each goroutine a scorer, since a matcher serves only one at a time.
type scorerPool chan *scorer

func (p scorerPool) ScorePrompt(prompt *benchmark.Prompt, samples []benchmark.Sample) (method.PromptResult, error) {
	s := <-p
	defer func() { p <- s }()
	return s.ScorePrompt(prompt, samples)
}

// maxVectors is about how many texts' vectors are held at a time. A text that comes again later is in the embedder's cache.
const maxVectors = 20_000

// stretches gives a scorer its embedding matcher, for one stretch of the entry's samples after another.
type stretches struct {
	scorer  *scorer
	ctx     context.Context
	tools   method.Tools
	samples []benchmark.Sample
	// from and to bound the samples that the matcher is ready for.
	from, to int
}

func (s *stretches) prepareFor(sample benchmark.Sample) error {
	at, _ := slices.BinarySearchFunc(s.samples, sample, benchmark.CompareSamples)
	if s.from <= at && at < s.to {
		return nil
	}
	return s.prepareFrom(at)
}

func (s *stretches) prepareFrom(first int) error {
	m, texts := s.scorer.descriptors, map[string]struct{}{}
	s.from = first
	for s.to = first; s.to < len(s.samples) && len(texts) < maxVectors; s.to++ {
		evidence, err := benchmark.EvidenceOf[Evidence](s.samples[s.to])
		if err != nil {
			return err
		}
		at, _ := m.Benchmark.PromptIndex(s.samples[s.to].Prompt)
		for dimension, described := range evidence.Descriptors {
			if references := m.referencesOf(&m.Benchmark.Prompts[at], dimension); len(references) > 0 {
				for _, text := range slices.Concat(references, m.replacer.Replace(dimension, described)) {
					texts[text] = struct{}{}
				}
			}
		}
	}
	if len(texts) == 0 {
		return nil
	}
	matcher, err := m.newMatcher(s.tools)
	if err != nil {
		return err
	}
	s.scorer.matcher = matcher
	if s.to-s.from < len(s.samples) {
		progress.New(s.tools.Progress).Note("Matching samples %s to %s of %s", text.Number(s.from+1), text.Number(s.to), text.Number(len(s.samples)))
	}
	return matcher.Prepare(s.ctx, slices.Sorted(maps.Keys(texts)))
}
