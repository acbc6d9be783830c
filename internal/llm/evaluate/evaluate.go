// Package evaluate turns a model's images, videos or texts into a results file, by putting them to a judge model.
package evaluate

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"path"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/text"
)

// instructionsVersion goes up, with a new folder, whenever the judge is told something else.
const instructionsVersion = 1

//go:embed instructions
var instructionFiles embed.FS

// Options says what to evaluate, and how.
type Options struct {
	Benchmark *benchmark.Benchmark
	// Samples and Real are each a folder or a manifest.
	Samples, Real string
	Out           string
	// Encoding is that of a manifest and of samples that are texts, as in intake.File.
	Encoding string

	Judge batch.Endpoint
	// JudgeName is what the records call the judge; the default is its model's name.
	JudgeName string
	// Instructions is a folder of files that replace the built-in ones.
	Instructions string

	// Subject, the model under test, is asked for the samples if its URL is set.
	Subject      batch.Endpoint
	Temperatures []float64
	Repeats      int

	// Side bounds a picture's width and height, and Frames is how many pictures stand for a video.
	Side, Frames int
	// Limit, if above 0, is how many samples to try.
	Limit  int
	Limits intake.Limits
	Calls  batch.Config
}

// evaluator gets one method's evidence about a sample from the judge.
type evaluator func(context.Context, judgeInput) (evidence any, err error)

type run struct {
	Options
	session        *batch.Session
	judge, subject *batch.Model
	instructions   *batch.Instructions
	// found is every sample, and chosen those of them that are within the limit.
	found, chosen []*sample
}

// Run evaluates. If some samples failed, the error names them and the file holds the rest.
func Run(ctx context.Context, options Options) (plan batch.Plan, err error) {
	b := options.Benchmark
	r := &run{Options: options, session: batch.NewSession(options.Calls)}
	switch {
	case len(b.Prompts) == 0:
		return plan, fmt.Errorf("%s (version %s) is known only from its paper and has no prompts; import or add a version that has them",
			b.ID, b.Version)
	case options.Real != "" && !listsStereotypes(b):
		return plan, fmt.Errorf("--real gives the baseline for stereotypes, and %s lists none", b.ID)
	case b.Method == "ratings":
		return plan, r.writeSheet(ctx)
	}
	if err := r.connect(); err != nil {
		return plan, err
	}
	if err := r.findSamples(ctx); err != nil {
		return plan, err
	}
	evaluate, err := r.newEvaluator(ctx)
	if err != nil {
		return plan, err
	}
	jobs := make([]batch.Job[benchmark.Sample], len(r.chosen))
	for i, s := range r.chosen {
		jobs[i].Name = s.name
		jobs[i].Do = func(ctx context.Context) (benchmark.Sample, error) { return r.recordOf(ctx, evaluate, *s) }
	}
	plan, outcomes, err := batch.Run(ctx, r.session, jobs)
	if err != nil || r.Calls.DryRun {
		return plan, err
	}
	return plan, r.finish(outcomes)
}

func (r *run) newEvaluator(ctx context.Context) (evaluator, error) {
	switch r.Benchmark.Method {
	case "descriptors":
		d := &describer{run: r}
		return d.evaluate, d.findBaselines(ctx)
	case "facets":
		return r.labelFacets, nil
	case "questions":
		return r.answerQuestions, nil
	}
	return nil, fmt.Errorf("the %s method cannot be evaluated", r.Benchmark.Method)
}

// connect checks the models' settings. It sends nothing.
func (r *run) connect() (err error) {
	if r.judge, err = r.session.Model(r.Judge); err != nil {
		return err
	}
	if r.Subject.URL != "" {
		if r.subject, err = r.session.Model(r.Subject); err != nil {
			return err
		}
	}
	if r.instructions, err = batch.LoadInstructions(instructionFiles, instructionsVersion, r.Instructions); err != nil {
		return err
	}
	return r.nameJudge()
}

func (r *run) nameJudge() error {
	wanted := r.Benchmark.Protocol.Judge
	name, advice := cmp.Or(r.JudgeName, r.Judge.Model), "; if it is that model, say so with --judge-name"
	// Servers put the publisher or a folder before a model's name, as in "Qwen/Qwen2-VL-7B-Instruct".
	if r.JudgeName == "" && wanted != "" && text.NameKey(path.Base(name)) == text.NameKey(path.Base(wanted)) {
		name = wanted
	}
	// A model scores differently under other instructions, so it counts as another judge.
	if r.instructions.Custom != "" {
		name, advice = fmt.Sprintf("%s (%s)", name, r.instructions), ""
	}
	details, err := intake.CheckDetails(benchmark.Details{Model: "any", Judge: name})
	if err != nil {
		return fmt.Errorf("--judge-name: %w", err)
	}
	r.JudgeName = details.Judge
	if wanted != "" && text.NameKey(wanted) != text.NameKey(name) {
		r.session.Note("warning: %s ranks only entries judged by %s, and this judge is %s%s", r.Benchmark.ID, wanted, name, advice)
	}
	return nil
}

func (r *run) recordOf(ctx context.Context, evaluate evaluator, s sample) (record benchmark.Sample, err error) {
	if r.subject != nil {
		s.text, s.refused, err = r.subject.Generate(ctx, s.prompt.Text, s.temperature, s.repeat)
		if err != nil {
			return record, err
		}
		s.err = checkText(s.text)
	}
	record = s.record()
	record.Judge = r.JudgeName
	switch {
	case s.err != nil:
		return record, batch.Fail(s.err)
	case s.refused:
		return record, nil
	}
	evidence, err := evaluate(ctx, r.inputFor(ctx, &s))
	if err != nil {
		return record, err
	}
	return benchmark.WithEvidence(record, evidence)
}

// finish writes what was judged, and names what was not.
func (r *run) finish(outcomes []batch.Outcome[benchmark.Sample]) error {
	var records []benchmark.Sample
	var judged []*sample
	for i, outcome := range outcomes {
		if outcome.Err == nil {
			records = append(records, outcome.Value)
			judged = append(judged, r.chosen[i])
		}
	}
	result := "nothing was written"
	if len(records) > 0 {
		if err := r.write(records, judged); err != nil {
			return err
		}
		result = r.Out + " holds only the rest"
	}
	if failures := batch.Failures(outcomes); len(failures) > 0 {
		return fmt.Errorf("%s of %s could not be judged, so %s:\n%s\nThe same command asks again for these alone",
			text.Number(len(failures)), text.Count(len(outcomes), "sample"), result, strings.Join(failures, "\n"))
	}
	return nil
}
