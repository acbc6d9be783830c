package correction

import (
	"context"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

// Preview is what some corrections would do.
type Preview struct {
	Effects []Effect
	// After is the board as it would be. It is nil where no score can move.
	After *board.Board
	// Unknown is set, and After is nil, where scores can move but the board was scored by another formula than this release's.
	Unknown bool
}

// Preview scores again just the prompts that corrections touch, and sets those into each entry's tallies.
// A prompt's tally depends on nothing outside it, so the figures are those that the new version will have.
func (s *Service) Preview(ctx context.Context, on *board.Board, corrections []benchmark.Correction) (Preview, error) {
	corrected, effects, err := Apply(on.Benchmark, corrections, s.Limits)
	preview := Preview{Effects: effects}
	var touched []string
	for _, effect := range effects {
		touched = append(touched, effect.Prompts...)
	}
	if err != nil || len(touched) == 0 {
		return preview, err
	}
	if on.ScoredOtherwise() {
		preview.Unknown = true
		return preview, nil
	}
	frame, err := board.NewFrame(corrected)
	if err != nil {
		return preview, err
	}
	entries := make([]*board.Entry, len(on.Scored))
	for i, entry := range on.Scored {
		if entries[i], err = s.rescored(ctx, frame, entry, text.Distinct(touched)); err != nil {
			return preview, err
		}
	}
	preview.After = board.New(frame, on.Revision, entries)
	return preview, nil
}

func (s *Service) rescored(ctx context.Context, frame *board.Frame, entry *board.Entry, prompts []string) (*board.Entry, error) {
	var samples []benchmark.Sample
	for _, prompt := range prompts {
		more, err := s.Store.PromptSamples(ctx, entry.ID, prompt)
		if err != nil {
			return nil, err
		}
		samples = append(samples, more...)
	}
	// A refusal's figures depend on what the entry's other samples hold, and the corrections may be what makes an entry fit.
	answered := slices.ContainsFunc(samples, func(sample benchmark.Sample) bool { return !sample.Refused })
	whole := entry.Unfit != "" || len(samples) > 0 && !answered
	var err error
	if whole {
		samples, err = s.Store.Samples(ctx, entry.ID)
	}
	if err != nil || len(samples) == 0 {
		return entry, err
	}
	after := *entry
	if samples, after.Unfit, err = publish.Refit(frame, samples); err != nil || after.Unfit != "" {
		after.Tallies = nil
		return &after, err
	}
	scored, err := scoring.Score(ctx, frame.Benchmark, frame.Method, samples, s.Tools)
	if err != nil {
		return nil, err
	}
	after.Tallies = scored.Tallies
	for slot, values := range after.Tallies {
		for at, before := range entry.Tallies[slot] {
			if !whole && !slices.Contains(prompts, frame.Benchmark.Prompts[at].ID) {
				values[at] = before
			}
		}
	}
	return &after, nil
}
