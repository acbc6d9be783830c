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
	d.session.Note("%s in %s, to be %s.", text.Count(len(d.benchmark.Prompts), "prompt"), text.Count(len(d.benchmark.Countries), "country"), d.authors())
	return d, nil
}

func (d *drafter) proposerNames() (names []string) {
	for _, proposer := range d.proposers {
		names = append(names, proposer.Name())
	}
	return names
}

// authors completes "references …".
func (d *drafter) authors() string {
	if len(d.proposers) == 0 {
		return "drafted by " + d.judge.Name() + " alone"
	}
	return "proposed by " + text.Join(d.proposerNames()) + ", and refined by " + d.judge.Name()
}

// facts is what the instructions of a task are filled with.
type facts struct {
	Medium, Country, Prompt string
	Dimensions              []benchmark.Dimension
	Most                    int
}

func (d *drafter) factsOf(country, prompt string, most int) facts {
	return facts{Medium: d.benchmark.Modality, Country: geo.NameInSentence(country), Prompt: prompt, Dimensions: d.benchmark.Dimensions, Most: most}
}

// refinement is what refine.txt is filled with. It does not say who wrote which draft.
type refinement struct {
	Task   string
	Drafts []string
}

// draft makes the job that has one part written, and then puts it in its place.
func draft[T any](d *drafter, name, task string, told facts, shape batch.Shape[T], place func(*benchmark.Benchmark, T)) batch.Job[edit] {
	return batch.Job[edit]{Name: name, Do: func(ctx context.Context) (edit, error) {
		question, err := batch.Fill(d.instructions, task, told)
		if err == nil && len(d.proposers) > 0 {
			question, err = gatherDrafts(ctx, d, question, shape)
		}
		if err != nil {
			return nil, err
		}
		written, err := batch.For(ctx, d.judge, question, shape)
		return func(b *benchmark.Benchmark) { place(b, written) }, err
	}}
}

// gatherDrafts puts a question to each proposer, and gives the question for the judge.
func gatherDrafts[T any](ctx context.Context, d *drafter, question batch.Question, shape batch.Shape[T]) (batch.Question, error) {
	told := refinement{Task: question.Text}
	for _, proposer := range d.proposers {
		written, err := batch.For(ctx, proposer, question, shape)
		if err != nil {
			return question, fmt.Errorf("%s: %w", proposer.Name(), err)
		}
		encoded, err := json.Marshal(written)
		if err != nil {
			return question, err
		}
		told.Drafts = append(told.Drafts, string(encoded))
	}
	return batch.Fill(d.instructions, "refine", told)
}

func nameOf(prompt benchmark.Prompt) string { return "prompt " + text.Quote(prompt.ID) }
