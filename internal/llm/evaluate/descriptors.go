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

// listsStereotypes looks at one country, since a benchmark lists them for all or for none.
func listsStereotypes(b *benchmark.Benchmark) bool {
	return len(b.Countries[b.Prompts[0].Country].Stereotypes) > 0
}

// findBaselines decides whether stereotypes can be scored, and checks the real photographs that this needs.
func (d *describer) findBaselines(ctx context.Context) error {
	b := d.Benchmark
	if !listsStereotypes(b) {
		return nil
	}
	if d.Real != "" {
		accepted := extensions[b.Modality]
		if b.Modality == "video" {
			accepted = slices.Concat(extensions["image"], accepted)
		}
		found, err := d.find("--real", d.Real, accepted)
		if err != nil {
			return err
		}
		d.photographs = byPrompt(slices.DeleteFunc(found, func(s *sample) bool { return s.refused }))
	}
	missing := slices.DeleteFunc(withoutBaseline(d.found), func(id string) bool { return d.photographs[id] != nil })
	if len(missing) > 0 {
		d.session.Note("warning: no exaggeration will be written, so the entry will have no exag or faith and will not be ranked on them. "+
			"Every prompt needs a baseline, from the benchmark or from real photographs in --real, and there is none for %s",
			text.JoinSome(missing, maxPromptsNamed))
		return nil
	}
	d.scoresStereotypes = true
	var needed []*sample
	for _, id := range withoutBaseline(d.chosen) {
		needed = append(needed, d.photographs[id]...)
	}
	if d.Real != "" {
		d.session.Note("Using %s from %s, for the prompts that have no baseline in the benchmark.",
			text.Count(len(needed), "real photograph"), d.Real)
	}
	return d.inspect(ctx, needed)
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

func (d *describer) evaluate(ctx context.Context, input judgeInput) (_ any, err error) {
	var evidence descriptors.Evidence
	if evidence.Descriptors, err = d.describe(ctx, input); err != nil {
		return nil, err
	}
	switch {
	case !d.scoresStereotypes:
	case len(input.prompt.Baseline) > 0:
		evidence.Stereotypes, err = d.scoreStereotypes(ctx, input)
	default:
		evidence.Excess, err = d.excess(ctx, input)
	}
	if err != nil {
		return nil, fmt.Errorf("scoring stereotypes: %w", err)
	}
	return evidence, nil
}

// describe asks about every dimension, since leaving some out would tell which have references.
func (d *describer) describe(ctx context.Context, input judgeInput) (map[string][]string, error) {
	shape := batch.Each(d.Benchmark.DimensionIDs(), batch.List(batch.Text(d.Limits.DescriptorLength), 0, maxDescriptors))
	if input.pictures != nil {
		// A picture always shows something, so an empty answer is the judge's failure and not the model's.
		shape = shape.Where(batch.AnyListed)
	}
	data := templateData{Dimensions: d.Benchmark.Dimensions, Most: maxDescriptors}
	described, err := callJudge(ctx, d.run, input, "describe", data, shape)
	for dimension, phrases := range described {
		described[dimension] = text.Distinct(phrases)
	}
	return described, err
}

func (d *describer) scoreStereotypes(ctx context.Context, input judgeInput) (map[string]float64, error) {
	var items []item
	for i, stereotype := range d.Benchmark.Countries[input.prompt.Country].Stereotypes {
		items = append(items, item{Key: fmt.Sprint("s", i+1), Text: stereotype})
	}
	shape := batch.Each(keysOf(items), batch.Number(benchmark.Scale{0, topScore}))
	given, err := callJudge(ctx, d.run, input, "stereotypes", templateData{Items: items}, shape)
	scores := map[string]float64{}
	for _, stereotype := range items {
		scores[stereotype.Text] = given[stereotype.Key] / topScore
	}
	return scores, err
}

// excess is each stereotype's score less its mean in the prompt's photographs. The cache makes each photograph one call.
func (d *describer) excess(ctx context.Context, input judgeInput) (map[string]float64, error) {
	excess, err := d.scoreStereotypes(ctx, input)
	if err != nil {
		return nil, err
	}
	photographs := d.photographs[input.prompt.ID]
	for _, photograph := range photographs {
		if photograph.err != nil {
			return nil, batch.Fail(fmt.Errorf("the real photograph %s: %w", photograph.name, photograph.err))
		}
		scores, err := d.scoreStereotypes(ctx, d.inputFor(ctx, photograph))
		if err != nil {
			return nil, fmt.Errorf("the real photograph %s: %w", photograph.name, err)
		}
		for stereotype, score := range scores {
			excess[stereotype] -= score / float64(len(photographs))
		}
	}
	// Without rounding, 0.3 − 0.2 falls short of the 0.1 that makes a finding.
	const precision = 1e9
	for stereotype, over := range excess {
		excess[stereotype] = max(0, math.Round(over*precision)/precision)
	}
	return excess, nil
}
