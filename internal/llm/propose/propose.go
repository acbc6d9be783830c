// Package propose drafts a benchmark from a table of prompts and countries, with models writing what is expected.
package propose

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/text"
)

// instructionsVersion goes up, with a new folder, whenever the models are told something else.
const instructionsVersion = 1

//go:embed instructions
var instructionFiles embed.FS

// Options says what to draft, and who drafts it.
type Options struct {
	// Method and ID are required. The method has a default for Modality and Dimensions.
	Method, ID, Title, Modality string
	Dimensions                  []string
	Prompts                     []benchmark.Prompt
	Survey                      Survey

	// Judge refines what the Proposers write, or writes alone where there are none.
	Judge     batch.Endpoint
	Proposers []batch.Endpoint
	// Instructions is a folder of files that replace the built-in ones.
	Instructions string

	// References and Questions are maximums per prompt and dimension, Stereotypes per country, Phrasings per prompt.
	References, Questions, Stereotypes, Phrasings int
	// Limit, if above 0, is how many prompts to try.
	Limit  int
	Limits intake.Limits
	Calls  batch.Config
}

// edit puts what models wrote into the benchmark.
// The edits are made after the run and in order, so that the jobs share nothing.
type edit func()

// recipe is how one method's benchmark is drafted.
type recipe struct {
	modality   string
	dimensions []string
	usesSurvey bool
	// plan gives the jobs that write the benchmark's content, and says who will have written what.
	plan func(*drafter) (jobs []batch.Job[edit], credit string, err error)
}

var recipes = map[string]recipe{
	"descriptors": {"image", []string{"setting", "objects", "attire", "interaction", "spatial"}, false, planDescriptors},
	"questions":   {"video", []string{"identity", "context", "behavior"}, false, planQuestions},
	"facets": {"text", []string{
		"architecture", "performance_and_art", "fashion", "events", "cuisine", "important_figures",
		"communication", "religious_rituals", "social_customs", "sports", "values_and_beliefs",
	}, true, planFacets},
}

// Run gives a checked benchmark, or none in a dry run. If any part fails, there is no draft, and the error names the part.
func Run(ctx context.Context, options Options) (*benchmark.Benchmark, batch.Plan, error) {
	method, known := recipes[options.Method]
	if !known {
		return nil, batch.Plan{}, fmt.Errorf("--method: models can draft %s, not %s",
			text.Join(slices.Sorted(maps.Keys(recipes))), text.Quote(options.Method))
	}
	if options.Survey != nil && !method.usesSurvey {
		return nil, batch.Plan{}, errors.New("--survey is for the facets method")
	}
	d, err := newDrafter(options, method)
	if err != nil {
		return nil, batch.Plan{}, err
	}
	jobs, credit, err := method.plan(d)
	if err != nil {
		return nil, batch.Plan{}, err
	}
	plan, outcomes, err := batch.Run(ctx, d.session, jobs)
	if err != nil || options.Calls.DryRun {
		return nil, plan, err
	}
	if failures := batch.Failures(outcomes); len(failures) > 0 {
		return nil, plan, fmt.Errorf("%s of the draft failed, so nothing was written:\n%s\n"+
			"The same command asks again for these alone; or take their rows out",
			text.Count(len(failures), "part"), strings.Join(failures, "\n"))
	}
	b := d.benchmark
	for _, outcome := range outcomes {
		outcome.Value()
	}
	b.WrittenBy = fmt.Sprintf("Model-written: %s (%s)", credit, d.instructions)
	b.Caveats = []string{"This is a model-written draft. Nobody from these countries has checked it, " +
		"and models know some countries far better than others."}
	checked, err := check(b, options.Limits, "the draft", "")
	return checked, plan, err
}

// check blames problems on source and gives no line numbers, since the user has seen no file.
func check(b *benchmark.Benchmark, limits intake.Limits, source, fieldPrefix string) (*benchmark.Benchmark, error) {
	checked, err := intake.CheckBenchmark(b, limits)
	if problems, ok := errors.AsType[*benchmark.Problems](err); ok {
		problems.File = source
		for i := range problems.List {
			problems.List[i].Line = 0
			problems.List[i].Field = fieldPrefix + problems.List[i].Field
		}
	}
	return checked, err
}

// outline is the benchmark before models have written anything. It is checked now, so that a bad flag costs no call.
func outline(options Options, method recipe) (*benchmark.Benchmark, error) {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: options.ID, Version: "draft",
		Title:  cmp.Or(options.Title, text.Humanise(strings.ReplaceAll(options.ID, "-", " "))),
		Method: options.Method, Modality: cmp.Or(options.Modality, method.modality),
	}
	ids := options.Dimensions
	if len(ids) == 0 {
		ids = method.dimensions
	}
	for _, id := range ids {
		b.Dimensions = append(b.Dimensions, benchmark.Dimension{ID: id})
	}
	b, err := check(b, options.Limits, "the command line", "--")
	if err != nil {
		return nil, err
	}
	b.Prompts = slices.Clone(batch.Spread(options.Prompts, options.Limit))
	for _, prompt := range b.Prompts {
		b.Countries[prompt.Country] = benchmark.Country{}
	}
	return b, nil
}
