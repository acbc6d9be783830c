package propose

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/text"
)

// drafter has proposers write each part, and the judge refine what they wrote.
type drafter struct {
	Options
	benchmark    *benchmark.Benchmark
	session      *batch.Session
	instructions *batch.Instructions
	judge        *batch.Model
	proposers    []*batch.Model
}

func newDrafter(options Options, method recipe) (d *drafter, err error) {
	d = &drafter{Options: options, session: batch.NewSession(options.Calls)}
	if d.benchmark, err = outline(options, method); err != nil {
		return nil, err
	}
	if d.instructions, err = batch.LoadInstructions(instructionFiles, instructionsVersion, options.Instructions); err != nil {
		return nil, err
	}
	if d.judge, err = d.session.Model(options.Judge); err != nil {
		return nil, err
	}
	for _, endpoint := range options.Proposers {
		if slices.Contains(d.proposerNames(), endpoint.Model) {
			return nil, fmt.Errorf("--proposer: %s is given twice", endpoint.Model)
		}
		proposer, err := d.session.Model(endpoint)
		if err != nil {
			return nil, err
		}
		d.proposers = append(d.proposers, proposer)
	}
	d.session.Note("%s in %s, to be %s.",
		text.Count(len(d.benchmark.Prompts), "prompt"), text.Count(len(d.benchmark.Countries), "country"), d.authors())
	return d, nil
}

func (d *drafter) proposerNames() (names []string) {
	for _, proposer := range d.proposers {
		names = append(names, proposer.Model)
	}
	return names
}

// authors completes "references …".
func (d *drafter) authors() string {
	if len(d.proposers) == 0 {
		return "drafted by " + d.judge.Model + " alone"
	}
	return "proposed by " + text.Join(d.proposerNames()) + ", and refined by " + d.judge.Model
}

// templateData is what the instructions of a task are filled with. Users' templates rely on the fields' names.
type templateData struct {
	Medium, Country, Prompt string
	Dimensions              []benchmark.Dimension
	Most                    int
}

func (d *drafter) dataFor(country, prompt string, maxItems int) templateData {
	return templateData{
		Medium: d.benchmark.Modality, Country: geo.NameInSentence(country), Prompt: prompt,
		Dimensions: d.benchmark.Dimensions, Most: maxItems,
	}
}

// refineData is what refine.txt is filled with. It does not say who wrote which draft.
type refineData struct {
	Task   string
	Drafts []string
}

// draft makes the job that has one part written, and gives the edit that applies it.
func draft[T any](d *drafter, name, task string, data templateData, shape batch.Shape[T], apply func(T)) batch.Job[edit] {
	return batch.Job[edit]{Name: name, Do: func(ctx context.Context) (edit, error) {
		question, err := d.instructions.Fill(task, data)
		if err == nil && len(d.proposers) > 0 {
			question, err = collectDrafts(ctx, d, question, shape)
		}
		if err != nil {
			return nil, err
		}
		written, err := batch.Query(ctx, d.judge, question, shape)
		return func() { apply(written) }, err
	}}
}

// collectDrafts puts a question to each proposer, and gives the question for the judge.
func collectDrafts[T any](ctx context.Context, d *drafter, question batch.Question, shape batch.Shape[T]) (batch.Question, error) {
	data := refineData{Task: question.Text}
	for _, proposer := range d.proposers {
		written, err := batch.Query(ctx, proposer, question, shape)
		if err != nil {
			return question, fmt.Errorf("%s: %w", proposer.Model, err)
		}
		encoded, err := json.Marshal(written)
		if err != nil {
			return question, err
		}
		data.Drafts = append(data.Drafts, string(encoded))
	}
	return d.instructions.Fill("refine", data)
}

func nameOf(prompt benchmark.Prompt) string { return "prompt " + text.Quote(prompt.ID) }
