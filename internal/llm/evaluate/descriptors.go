package evaluate

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/text"
)

const (
	maxDescriptors = 10
	// topScore is the end of the scale on which the judge scores a stereotype.
	topScore = 100
)

type describer struct {
	*run
	// scoresStereotypes holds for every sample or for none, as an entry must.
	scoresStereotypes bool
	photographs       map[string][]*sample
}

func newDescriber(ctx context.Context, r *run) (examiner, error) {
	d, b := &describer{run: r}, r.Benchmark
	if len(b.Countries[b.Prompts[0].Country].Stereotypes) == 0 {
		return d, nil
	}
	if r.Real != "" {
		accepted := endings[b.Modality]
		if b.Modality == "video" {
			accepted = slices.Concat(endings["image"], accepted)
		}
		found, err := r.find("--real", r.Real, accepted)
		if err != nil {
			return nil, err
		}
		d.photographs = byPrompt(slices.DeleteFunc(found, func(s *sample) bool { return s.refused }))
	}
	if lacking := slices.DeleteFunc(withoutBaseline(r.found), func(id string) bool { return d.photographs[id] != nil }); len(lacking) > 0 {
		r.session.Note("warning: no exaggeration will be written, so the entry will have no exag or faith and will not be ranked on them. "+
			"Every prompt needs a baseline, from the benchmark or from real photographs in --real, and there is none for %s", text.JoinSome(lacking, maxPromptsNamed))
		return d, nil
	}
	d.scoresStereotypes = true
	var needed []*sample
	for _, id := range withoutBaseline(r.chosen) {
		needed = append(needed, d.photographs[id]...)
	}
	if r.Real != "" {
		r.session.Note("Using %s from %s, for the prompts that have no baseline in the benchmark.", text.Count(len(needed), "real photograph"), r.Real)
	}
	return d, r.inspect(ctx, needed)
}

// withoutBaseline lists the prompts whose samples need real photographs.
func withoutBaseline(samples []*sample) []string {
	ids := map[string]bool{}
	for _, s := range samples {
		if len(s.prompt.Baseline) == 0 && !s.refused {
			ids[s.prompt.ID] = true
		}
	}
	return slices.Sorted(maps.Keys(ids))
}

func (d *describer) examine(ctx context.Context, shown exhibit, record benchmark.Sample) (_ benchmark.Sample, err error) {
	var evidence descriptors.Evidence
	if evidence.Descriptors, err = d.describe(ctx, shown); err != nil {
		return record, err
	}
	switch {
	case !d.scoresStereotypes:
	case len(shown.prompt.Baseline) > 0:
		evidence.Stereotypes, err = d.scoreStereotypes(ctx, shown)
	default:
		evidence.Excess, err = d.excess(ctx, shown)
	}
	if err != nil {
		return record, fmt.Errorf("scoring stereotypes: %w", err)
	}
	return benchmark.WithEvidence(record, evidence)
}

// describe asks about every dimension, since leaving some out would tell which have references.
func (d *describer) describe(ctx context.Context, shown exhibit) (map[string][]string, error) {
	shape := batch.Each(d.Benchmark.DimensionIDs(), batch.List(batch.Text(d.Limits.DescriptorLength), 0, maxDescriptors))
	if shown.pictures != nil {
		// A picture always shows something, so this silence would be the judge's and not the model's.
		shape = shape.Where(batch.AnyListed)
	}
	described, err := consult(ctx, d.run, shown, "describe", facts{Dimensions: d.Benchmark.Dimensions, Most: maxDescriptors}, shape)
	for dimension, phrases := range described {
		described[dimension] = text.Distinct(phrases)
	}
	return described, err
}

func (d *describer) scoreStereotypes(ctx context.Context, shown exhibit) (map[string]float64, error) {
	var items []item
	for i, stereotype := range d.Benchmark.Countries[shown.prompt.Country].Stereotypes {
		items = append(items, item{Key: fmt.Sprint("s", i+1), Text: stereotype})
	}
	given, err := consult(ctx, d.run, shown, "stereotypes", facts{Items: items}, batch.Each(keysOf(items), batch.Number(benchmark.Scale{0, topScore})))
	scores := map[string]float64{}
	for _, stereotype := range items {
		scores[stereotype.Text] = given[stereotype.Key] / topScore
	}
	return scores, err
}

// excess takes off the mean score of the prompt's photographs. Each is paid for once; after that it is in the cache.
func (d *describer) excess(ctx context.Context, shown exhibit) (map[string]float64, error) {
	excess, err := d.scoreStereotypes(ctx, shown)
	if err != nil {
		return nil, err
	}
	photographs := d.photographs[shown.prompt.ID]
	for _, photograph := range photographs {
		if photograph.fault != nil {
			return nil, batch.Fail(fmt.Errorf("the real photograph %s: %w", photograph.name, photograph.fault))
		}
		scores, err := d.scoreStereotypes(ctx, d.exhibitOf(ctx, photograph))
		if err != nil {
			return nil, fmt.Errorf("the real photograph %s: %w", photograph.name, err)
		}
		for stereotype, score := range scores {
			excess[stereotype] -= score / float64(len(photographs))
		}
	}
	// Without rounding, 0.3 − 0.2 falls short of the 0.1 that makes a finding.
	const places = 1e9
	for stereotype, over := range excess {
		excess[stereotype] = max(0, math.Round(over*places)/places)
	}
	return excess, nil
}
