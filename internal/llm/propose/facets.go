package propose

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/text"
)

const phrasingsKey = "phrasings"

func planFacets(d *drafter) (jobs []batch.Job[edit], credit string, err error) {
	if err := d.checkSurvey(); err != nil {
		return nil, "", err
	}
	for _, code := range d.benchmark.CountryCodes() {
		for _, answer := range batch.Spread(d.Survey[code], d.Limit) {
			jobs = append(jobs, d.label(code, answer))
		}
	}
	credit = fmt.Sprintf("importance model-labelled by %s from %s", d.judge.Model, text.Count(len(jobs), "survey answer"))
	if d.Phrasings == 0 {
		return jobs, credit, nil
	}
	shape := batch.Each([]string{phrasingsKey}, batch.List(batch.Text(maxSentenceLength), 1, d.Phrasings))
	for _, prompt := range d.benchmark.Prompts {
		apply := func(written map[string][]string) { addPhrasings(d.benchmark, prompt, written[phrasingsKey]) }
		data := d.dataFor(prompt.Country, prompt.Text, d.Phrasings)
		jobs = append(jobs, draft(d, nameOf(prompt), "phrasings", data, shape, apply))
	}
	return jobs, "phrasings (the prompts whose ids end in -alt and a number) " + d.authors() + "; " + credit, nil
}

func (d *drafter) checkSurvey() error {
	if d.Survey == nil {
		return errors.New("give --survey, a table of what people say matters in their culture, " +
			"with the columns country and answer; a model's guess cannot stand in for it")
	}
	var missing, unused []string
	for _, code := range d.benchmark.CountryCodes() {
		if len(d.Survey[code]) == 0 {
			missing = append(missing, geo.Name(code))
		}
	}
	for _, code := range slices.Sorted(maps.Keys(d.Survey)) {
		if !slices.ContainsFunc(d.Prompts, func(p benchmark.Prompt) bool { return p.Country == code }) {
			unused = append(unused, geo.Name(code))
		}
	}
	if len(unused) > 0 {
		d.session.Note("warning: there is no prompt for %s, so the survey's answers from there are passed over", text.Join(unused))
	}
	if len(missing) > 0 {
		return fmt.Errorf("the survey has no answer from %s; every country with a prompt needs some", text.Join(missing))
	}
	return nil
}

// label counts an answer once towards each facet that it mentions, as a model's texts are counted.
func (d *drafter) label(code string, answer Answer) batch.Job[edit] {
	b := d.benchmark
	shape := batch.Verdict(batch.Each(b.DimensionIDs(), batch.YesNo()))
	return batch.Job[edit]{Name: fmt.Sprint("line ", answer.Line, " of the survey"), Do: func(ctx context.Context) (edit, error) {
		question, err := d.instructions.Fill("survey", templateData{Dimensions: b.Dimensions})
		if err != nil {
			return nil, err
		}
		mentioned, err := batch.Query(ctx, d.judge, question.About(answer.Text), shape)
		return func() {
			if b.Countries[code].Importance == nil {
				b.Countries[code] = benchmark.Country{Importance: map[string]float64{}}
			}
			for facet, one := range mentioned {
				b.Countries[code].Importance[facet] += one
			}
		}, err
	}}
}

func addPhrasings(b *benchmark.Benchmark, original benchmark.Prompt, phrasings []string) {
	number := 0
	for _, s := range text.Distinct(append([]string{original.Text}, phrasings...))[1:] {
		phrased := original
		phrased.Text = s
		for slices.ContainsFunc(b.Prompts, func(p benchmark.Prompt) bool { return text.Fold(p.ID) == text.Fold(phrased.ID) }) {
			number++
			phrased.ID = fmt.Sprint(original.ID, "-alt", number)
		}
		b.Prompts = append(b.Prompts, phrased)
	}
}
