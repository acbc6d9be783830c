// Package evaluate turns a model's images, videos or texts into a results file, by putting them to a judge model.
package evaluate

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"maps"
	"slices"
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

// examiner is a method's part: it gets the evidence about one sample from the judge.
type examiner interface {
	examine(ctx context.Context, shown exhibit, record benchmark.Sample) (benchmark.Sample, error)
}

// procedure is all that is done for a benchmark.
type procedure func(context.Context, *run) (batch.Plan, error)

var procedures = map[string]procedure{
	"descriptors": judgedBy(newDescriber),
	"facets":      judgedBy(newLabeller),
	"questions":   judgedBy(newAnswerer),
	"ratings":     writeRatingSheet,
}

type run struct {
	Options
	session        *batch.Session
	judge, subject *batch.Model
	instructions   *batch.Instructions
	// found is every sample, and chosen those of them that are within the limit.
	found, chosen []*sample
}

// Run evaluates. If some samples failed, the error names them and the file holds the rest.
func Run(ctx context.Context, options Options) (batch.Plan, error) {
	b := options.Benchmark
	proceed, known := procedures[b.Method]
	switch {
	case !known:
		return batch.Plan{}, fmt.Errorf("the %s method cannot be evaluated (valid: %s)", b.Method, text.Join(slices.Sorted(maps.Keys(procedures))))
	case len(b.Prompts) == 0:
		return batch.Plan{}, fmt.Errorf("%s (version %s) is known only from its paper and has no prompts; import or add a version that has them", b.ID, b.Version)
	case options.Real != "" && len(b.Countries[b.Prompts[0].Country].Stereotypes) == 0:
		return batch.Plan{}, fmt.Errorf("--real gives the baseline for stereotypes, and %s lists none", b.ID)
	}
	return proceed(ctx, &run{Options: options, session: batch.NewSession(options.Calls)})
}

func judgedBy(newExaminer func(context.Context, *run) (examiner, error)) procedure {
	return func(ctx context.Context, r *run) (batch.Plan, error) {
		if err := r.connect(); err != nil {
			return batch.Plan{}, err
		}
		if err := r.gather(ctx); err != nil {
			return batch.Plan{}, err
		}
		method, err := newExaminer(ctx, r)
		if err != nil {
			return batch.Plan{}, err
		}
		jobs := make([]batch.Job[benchmark.Sample], len(r.chosen))
		for i, s := range r.chosen {
			jobs[i] = batch.Job[benchmark.Sample]{Name: s.name, Do: func(ctx context.Context) (benchmark.Sample, error) { return r.recordOf(ctx, method, *s) }}
		}
		plan, outcomes, err := batch.Run(ctx, r.session, jobs)
		if err != nil || r.Calls.DryRun {
			return plan, err
		}
		return plan, r.conclude(outcomes)
	}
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
	name, advice := cmp.Or(r.JudgeName, r.Judge.Model), "; if it is that model, say so with --judge-name"
	// Other instructions make another judge, whose scores are not the same model's under ours.
	if r.instructions.Custom != "" {
		name, advice = fmt.Sprintf("%s (%s)", name, r.instructions), ""
	}
	details, err := intake.CheckDetails(benchmark.Details{Model: "any", Judge: name})
	if err != nil {
		return fmt.Errorf("--judge-name: %w", err)
	}
	r.JudgeName = details.Judge
	if wanted := r.Benchmark.Protocol.Judge; wanted != "" && text.NameKey(wanted) != text.NameKey(name) {
		r.session.Note("warning: %s ranks only entries judged by %s, and this judge is %s%s", r.Benchmark.ID, wanted, name, advice)
	}
	return nil
}

func (r *run) recordOf(ctx context.Context, method examiner, s sample) (record benchmark.Sample, err error) {
	if s.draw != nil {
		if s.text, s.refused, err = r.subject.Write(ctx, s.prompt.Text, s.draw.temperature, s.draw.take); err != nil {
			return record, err
		}
		s.fault = checkText(s.text)
	}
	record = benchmark.Sample{Prompt: s.prompt.ID, ID: s.id, Text: s.text, Refused: s.refused, Judge: r.JudgeName}
	switch {
	case s.fault != nil:
		return record, batch.Fail(s.fault)
	case s.refused:
		return record, nil
	}
	return method.examine(ctx, r.exhibitOf(ctx, &s), record)
}

// conclude writes what was judged, and names what was not.
func (r *run) conclude(outcomes []batch.Outcome[benchmark.Sample]) error {
	var judged []judgedSample
	for i, outcome := range outcomes {
		if outcome.Err == nil {
			judged = append(judged, judgedSample{outcome.Value, r.chosen[i].path})
		}
	}
	fate := "nothing was written"
	if len(judged) > 0 {
		if err := r.write(judged); err != nil {
			return err
		}
		fate = r.Out + " holds only the rest"
	}
	if failures := batch.Failures(outcomes); len(failures) > 0 {
		return fmt.Errorf("%s of %s could not be judged, so %s:\n%s\nThe same command asks again for these alone",
			text.Number(len(failures)), text.Count(len(outcomes), "sample"), fate, strings.Join(failures, "\n"))
	}
	return nil
}
