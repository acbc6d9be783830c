package publish

import (
	"context"
	"errors"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Score makes the whole scoring of checked samples, with its unfiltered scores. It needs no database.
func Score(ctx context.Context, frame *board.Frame, samples []benchmark.Sample, tools method.Tools) (*scoring.Scoring, error) {
	scored, err := scoring.Score(ctx, frame.Benchmark, frame.Method, samples, tools)
	if err != nil {
		return nil, err
	}
	scored.Scores = frame.Scores(&board.Entry{Tallies: scored.Tallies}, board.Filter{}, nil)
	return scored, nil
}

// score makes the scoring that is stored. It has no scores, since readers get those from its tallies.
func (p *Publisher) score(ctx context.Context, frame *board.Frame, samples []benchmark.Sample) (*scoring.Scoring, error) {
	return scoring.Score(ctx, frame.Benchmark, frame.Method, samples, p.Tools)
}

// rescore scores samples that were checked against another version. Where they no longer fit, the scoring holds only the reason.
func (p *Publisher) rescore(ctx context.Context, frame *board.Frame, samples []benchmark.Sample) (*scoring.Scoring, error) {
	fitted, unfit, err := Refit(frame, samples)
	if err != nil || unfit != "" {
		return &scoring.Scoring{Formula: frame.Formula, Unfit: unfit}, err
	}
	return p.score(ctx, frame, fitted)
}

// rescoreStored is rescore for an entry's stored samples.
func (p *Publisher) rescoreStored(ctx context.Context, frame *board.Frame, entry benchmark.Entry) (*scoring.Scoring, error) {
	p.progressf("%s: scoring %s again", entry.BenchmarkID, entry.Name())
	samples, err := p.Store.Samples(ctx, entry.ID)
	if err != nil {
		return nil, err
	}
	return p.rescore(ctx, frame, samples)
}

// Refit holds stored samples against a version. Evidence about what the version no longer has is left out;
// where it lacks something that the version needs, unfit says what.
func Refit(frame *board.Frame, samples []benchmark.Sample) (fitted []benchmark.Sample, unfit string, err error) {
	prompts := map[string]*benchmark.Prompt{}
	for i, prompt := range frame.Benchmark.Prompts {
		prompts[text.Fold(prompt.ID)] = &frame.Benchmark.Prompts[i]
	}
	var pruned []benchmark.Sample
	for _, sample := range samples {
		prompt := prompts[text.Fold(sample.Prompt)]
		if prompt == nil {
			continue
		}
		if !sample.Refused {
			if sample, err = frame.Method.Prune(prompt, sample); err != nil {
				return nil, "", err
			}
		}
		pruned = append(pruned, sample)
	}
	if len(pruned) == 0 {
		return nil, "None of its prompts is in this version.", nil
	}
	results, err := intake.CheckSamples("", pruned, frame.Benchmark, intake.NoLimits())
	if problems, ok := errors.AsType[*benchmark.Problems](err); ok {
		first, reason := problems.List[0], "Its evidence does not fit this version"
		if first.Line > 0 {
			reason += " (prompt " + text.Quote(pruned[first.Line-1].Prompt) + ")"
		}
		first.Line, first.Nearest = 0, ""
		return nil, text.Sentence(reason + ": " + first.String()), nil
	} else if err != nil {
		return nil, "", err
	}
	return results.Samples, "", nil
}
