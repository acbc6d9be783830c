package correction

import (
	"cmp"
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
	// Before and After are the board without the corrections and with them. They are nil where no score can move.
	Before, After *board.Board
	// Unknown is set, and After is nil, where scores can move but the board was scored by another formula than this release's.
	Unknown bool
	// Others counts the other accepted corrections, which both boards take in.
	Others int
}

// Preview scores again just the prompts that corrections touch, and sets those into each entry's tallies.
// A prompt's tally depends on nothing outside it, so the figures are those that the new version will have.
func (s *Service) Preview(ctx context.Context, on *board.Board, corrections []benchmark.Correction) (Preview, error) {
	corrected, effects, err := Apply(on.Benchmark, corrections, s.Limits)
	preview := Preview{Effects: effects}
	if err != nil || !reachOf(effects).movesScores() {
		return preview, err
	}
	if on.ScoredOtherwise() {
		preview.Unknown = true
		return preview, nil
	}
	preview.Before = on
	preview.After, err = s.rescoredBoard(ctx, on, corrected, reachOf(effects))
	return preview, err
}

// PreviewOne is what one correction adds to the others that are accepted, as a release would make them.
func (s *Service) PreviewOne(ctx context.Context, on *board.Board, c benchmark.Correction) (Preview, error) {
	all, at, err := s.acceptedWith(ctx, c)
	if err != nil {
		return Preview{}, err
	}
	others := slices.Delete(slices.Clone(all), at, at+1)
	corrected, effects, err := Apply(on.Benchmark, all, s.Limits)
	own := effects[at : at+1]
	preview := Preview{Effects: own, Others: len(others)}
	if err != nil || !reachOf(own).movesScores() {
		return preview, err
	}
	if on.ScoredOtherwise() {
		preview.Unknown = true
		return preview, nil
	}
	without, err := s.Preview(ctx, on, others)
	if benchmark.CodeOf(err) == benchmark.Conflict {
		// The others can be made only together with this one, so there is nothing between today's board and the next.
		preview.Others, own = 0, effects
		preview.Effects = effects
	} else if err != nil {
		return preview, err
	}
	preview.Before = cmp.Or(without.After, on)
	preview.After, err = s.rescoredBoard(ctx, preview.Before, corrected, reachOf(own))
	return preview, err
}

// reach is the prompts whose scores can move.
type reach struct {
	prompts    []string
	everywhere bool
}

func reachOf(effects []Effect) reach {
	var r reach
	for _, effect := range effects {
		r.prompts = append(r.prompts, effect.Prompts...)
		r.everywhere = r.everywhere || effect.Everywhere
	}
	if r.everywhere {
		return reach{everywhere: true}
	}
	r.prompts = text.Distinct(r.prompts)
	return r
}

func (r reach) movesScores() bool { return r.everywhere || len(r.prompts) > 0 }

func (s *Service) rescoredBoard(ctx context.Context, from *board.Board, to *benchmark.Benchmark, touched reach) (*board.Board, error) {
	frame, err := board.NewFrame(to)
	if err != nil {
		return nil, err
	}
	entries := make([]*board.Entry, len(from.Scored))
	for i, entry := range from.Scored {
		if entries[i], err = s.rescored(ctx, frame, entry, touched); err != nil {
			return nil, err
		}
	}
	return board.New(frame, from.Revision, entries), nil
}

func (s *Service) rescored(ctx context.Context, frame *board.Frame, entry *board.Entry, touched reach) (*board.Entry, error) {
	var samples []benchmark.Sample
	for _, prompt := range touched.prompts {
		more, err := s.Store.PromptSamples(ctx, entry.ID, prompt)
		if err != nil {
			return nil, err
		}
		samples = append(samples, more...)
	}
	// A refusal's figures depend on what the entry's other samples hold, and the corrections may be what makes an entry fit.
	answered := slices.ContainsFunc(samples, func(sample benchmark.Sample) bool { return !sample.Refused })
	whole := touched.everywhere || entry.Unfit != "" || len(samples) > 0 && !answered
	var err error
	if whole {
		samples, err = s.Store.Samples(ctx, entry.ID)
	}
	if err != nil || len(samples) == 0 {
		return entry, err
	}
	// Not a copy, which would bring along the headline that the entry has cached.
	after := &board.Entry{Entry: entry.Entry, Raters: entry.Raters}
	if samples, after.Unfit, err = publish.Refit(frame, samples); err != nil || after.Unfit != "" {
		after.Tallies = nil
		return after, err
	}
	scored, err := scoring.Score(ctx, frame.Benchmark, frame.Method, samples, s.Tools)
	if err != nil {
		return nil, err
	}
	after.Tallies = scored.Tallies
	for slot, values := range after.Tallies {
		for at, before := range entry.Tallies[slot] {
			if !whole && !slices.Contains(touched.prompts, frame.Benchmark.Prompts[at].ID) {
				values[at] = before
			}
		}
	}
	return after, nil
}
