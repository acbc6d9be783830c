package evaluate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/llm/batch"
	"cultureboard/internal/text"
)

// sample is one thing to be judged.
type sample struct {
	prompt *benchmark.Prompt
	id     string
	// name is how messages speak of it.
	name string
	// path is the file that holds it. It is "" for a text in a manifest, and for one that the subject is yet to write.
	path string
	// link is the https address that a manifest gave in place of a file. Once it is fetched, path is our copy.
	link    string
	text    string
	refused bool
	// human and external come from a manifest, and go into the record as they are.
	human    *float64
	external map[string]float64
	// temperature and repeat are for asking the subject.
	temperature float64
	repeat      int

	// inspect sets one of these for a file.
	media benchmark.Media
	err   error
	// warnings say how a text was decoded, where that may be wrong.
	warnings []benchmark.Problem
}

// record is all of a sample's record that no judge gives.
func (s *sample) record() benchmark.Sample {
	return benchmark.Sample{
		Prompt: s.prompt.ID, ID: s.id, Media: s.link, Text: s.text, Refused: s.refused, Human: s.human, External: s.external,
	}
}

func nameOf(prompt *benchmark.Prompt, id string) string {
	return fmt.Sprintf("prompt %s, sample %s", text.Quote(prompt.ID), text.Quote(id))
}

// findSamples finds the samples, and reports all that is wrong with them before any call.
func (r *run) findSamples(ctx context.Context) (err error) {
	switch {
	case r.subject != nil && r.Benchmark.Modality != textModality:
		return fmt.Errorf("--subject-url asks a model for texts, and %s is about %ss; make them first, and give --samples",
			r.Benchmark.ID, r.Benchmark.Modality)
	case r.subject != nil:
		r.found = r.samplesToGenerate()
	case r.Samples == "":
		return errors.New("give --samples, a folder or a manifest; or, for texts, --subject-url and --subject-model")
	default:
		if r.found, err = r.find("--samples", r.Samples, extensions[r.Benchmark.Modality]); err != nil {
			return err
		}
	}
	if len(r.found) > r.Limits.Samples {
		return fmt.Errorf("there are %s, and an entry holds at most %s", text.Count(len(r.found), "sample"), text.Number(r.Limits.Samples))
	}
	r.session.Note("%s, for %s with %s.", r.coverage(), r.Judge.Model, r.instructions)
	r.warnOfMissingPrompts()
	r.choose()
	if err := r.inspect(ctx, r.chosen); err != nil {
		return err
	}
	return r.checkZipFits()
}

func (r *run) choose() {
	r.chosen = batch.Spread(r.found, r.Limit)
	if len(r.chosen) < len(r.found) {
		r.session.Note("Trying %s of them, evenly spread.", text.Number(len(r.chosen)))
	}
}

func (r *run) samplesToGenerate() (samples []*sample) {
	for i := range r.Benchmark.Prompts {
		prompt := &r.Benchmark.Prompts[i]
		for _, temperature := range slices.Compact(slices.Sorted(slices.Values(r.Temperatures))) {
			for repeat := 1; repeat <= r.Repeats; repeat++ {
				id := fmt.Sprintf("t%g-%d", temperature, repeat)
				s := &sample{prompt: prompt, id: id, name: nameOf(prompt, id), temperature: temperature, repeat: repeat}
				samples = append(samples, s)
			}
		}
	}
	return samples
}

// find reads a folder or a manifest, and gives its samples in the order of a results file.
func (r *run) find(flag, path string, accepted []string) (samples []*sample, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", flag, err)
	case info.IsDir():
		samples, err = r.readFolder(path, accepted)
	default:
		samples, err = r.readManifest(path)
	}
	slices.SortFunc(samples, func(a, b *sample) int {
		return benchmark.CompareSamples(benchmark.Sample{Prompt: a.prompt.ID, ID: a.id}, benchmark.Sample{Prompt: b.prompt.ID, ID: b.id})
	})
	return samples, err
}

func byPrompt(samples []*sample) map[string][]*sample {
	grouped := map[string][]*sample{}
	for _, s := range samples {
		grouped[s.prompt.ID] = append(grouped[s.prompt.ID], s)
	}
	return grouped
}

const maxPromptsNamed = 5

func (r *run) coverage() string {
	return fmt.Sprintf("%s on %s of %s", text.Count(len(r.found), "sample"), text.Number(len(byPrompt(r.found))),
		text.Count(len(r.Benchmark.Prompts), "prompt"))
}

func (r *run) warnOfMissingPrompts() {
	b, covered := r.Benchmark, byPrompt(r.found)
	var missing []string
	for _, prompt := range b.Prompts {
		if covered[prompt.ID] == nil {
			missing = append(missing, prompt.ID)
		}
	}
	if len(missing) == 0 {
		return
	}
	unranked := ""
	if len(covered) < b.PromptsForRank() {
		unranked = ", so the entry would not be ranked"
	}
	r.session.Note("warning: there is no sample for %s%s", text.JoinSome(missing, maxPromptsNamed), unranked)
}
