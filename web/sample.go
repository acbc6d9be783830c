package web

import (
	"cmp"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// sample finds the sample that the address names, or the prompt's first, and lists the ids of its siblings.
func (r *request) sample(withFindings bool) (*view.View, catalog.Sample, []string, error) {
	v, err := r.entryView()
	if err != nil {
		return nil, catalog.Sample{}, nil, err
	}
	if v.Prompt == nil {
		return nil, catalog.Sample{}, nil, benchmark.Errorf(benchmark.Invalid,
			"name the sample with ?prompt= and &sample=; the Prompts page leads to each")
	}
	var siblings []string
	wanted := r.link.Get(route.Sample)
	query := catalog.SampleQuery{WithFindings: withFindings, Limit: 1, Keep: func(sample catalog.Sample) bool {
		siblings = append(siblings, sample.ID)
		return wanted == "" || text.Fold(sample.ID) == text.Fold(wanted)
	}}
	samples, _, err := r.snapshot.Samples(r.ctx, v.Board.Frame, v.Entry, v.Prompt, query)
	if err != nil {
		return nil, catalog.Sample{}, nil, err
	}
	if len(samples) == 0 {
		return nil, catalog.Sample{}, nil, benchmark.Errorf(benchmark.NotFound, "%s has no sample %s of prompt %s (valid: %s)",
			v.Entry.Name(), text.Quote(wanted), text.Quote(v.Prompt.ID), cmp.Or(text.JoinSome(siblings, view.MaxValuesNamed), "none"))
	}
	return v, samples[0], siblings, nil
}

func samplePage(r *request) (reply, error) {
	v, sample, siblings, err := r.sample(true)
	if err != nil {
		return reply{}, err
	}
	frame := v.Board.Frame
	hint := findings.HintFor(frame.Description, sample.Prompt.ID, sample.ID, sample.Findings)
	facts := components.SampleFacts{Sample: sample, Siblings: siblings, Hint: hint.Instruction}
	if facts.Panels, err = sample.Panels(frame); err != nil {
		return reply{}, err
	}
	if facts.Marks, err = sample.Marks(frame); err != nil {
		return reply{}, err
	}
	if facts.Working, err = sample.Working(frame); err != nil {
		return reply{}, err
	}
	if len(facts.Working.Steps) > 0 {
		facts.Contribution = frame.Contribution(sample.Entry, frame.Figure(facts.Working.Result().Key), sample.Prompt)
	}
	return r.page(components.SamplePage(v, facts))
}
