package scoring

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/compressed"
	"cultureboard/internal/method"
)

// maxAtOnce bounds the prompts that are scored at once, since each holds all of its findings until they are packed.
const maxAtOnce = 4

// scoredPrompt is what one prompt's samples come to, before they join the rest.
type scoredPrompt struct {
	// at is the prompt's index in the benchmark.
	at       int
	samples  []benchmark.Sample
	result   method.PromptResult
	measures []byte
	err      error
}

type promptScorer struct {
	benchmark *benchmark.Benchmark
	described *method.Description
	scorer    method.Scorer
}

// each scores several prompts at once and gives them in order, so that the number of cores changes nothing.
func (s promptScorer) each(ctx context.Context, samples []benchmark.Sample) iter.Seq[scoredPrompt] {
	atOnce := min(runtime.GOMAXPROCS(0)+1, maxAtOnce)
	if s.described.NeedsEmbedder {
		atOnce = 1
	}
	return func(yield func(scoredPrompt) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		var begun []chan scoredPrompt
		for len(samples) > 0 || len(begun) > 0 {
			if err := ctx.Err(); err != nil {
				yield(scoredPrompt{err: err})
				return
			}
			for len(samples) > 0 && len(begun) < atOnce {
				ofPrompt, done := firstPrompt(samples), make(chan scoredPrompt, 1)
				samples = samples[len(ofPrompt):]
				begun = append(begun, done)
				workers.Go(func() { done <- s.score(ofPrompt) })
			}
			if !yield(<-begun[0]) {
				return
			}
			begun = begun[1:]
		}
	}
}

// firstPrompt is the samples at the start that have the same prompt.
func firstPrompt(samples []benchmark.Sample) []benchmark.Sample {
	end := slices.IndexFunc(samples, func(s benchmark.Sample) bool { return s.Prompt != samples[0].Prompt })
	if end < 0 {
		return samples
	}
	return samples[:end]
}

func (s promptScorer) score(samples []benchmark.Sample) (scored scoredPrompt) {
	// No caller can recover from a panic in this goroutine, which would end the program.
	defer func() {
		if cause := recover(); cause != nil {
			scored.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	at, _ := s.benchmark.PromptIndex(samples[0].Prompt)
	prompt := &s.benchmark.Prompts[at]
	result, err := s.scorer.ScorePrompt(prompt, samples)
	if err != nil {
		return scoredPrompt{err: err}
	}
	measures, err := json.Marshal(measure(s.described, prompt, samples, result))
	return scoredPrompt{at: at, samples: samples, result: result, measures: compressed.Pack(measures), err: err}
}
