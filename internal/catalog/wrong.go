package catalog

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"unicode/utf8"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// WrongSample is a sample that earned less than half of what it could.
type WrongSample struct {
	Sample
	Value board.Estimate
}

// WrongQuery says which wrong samples will do.
type WrongQuery struct {
	WithMedia bool
	// Skips passes over a prompt without reading its samples, and Keep turns samples down.
	Skips func(*benchmark.Prompt) bool
	Keep  func(Sample) bool
}

const half = 0.5

// Each prompt that is tried reads the database, and a board may have nothing that the query keeps.
const maxPromptsTried, maxSamplesTried = 12, 8

// WrongSamples gives one sample each of the prompts on which a table's ranked entries do worst, and reads only as many as are
// taken. They are shown to readers who did not ask for them, so none is hidden or marked as sensitive. The entries take
// turns, as far as they have one.
func (s *Snapshot) WrongSamples(ctx context.Context, t *board.Table, query WrongQuery) iter.Seq2[WrongSample, error] {
	return func(yield func(WrongSample, error) bool) {
		if len(t.Ranked) == 0 || !t.Figure.Judges() || t.Board.SampleFigure(t.Figure) < 0 {
			return
		}
		entries, turn, tries := t.Averaged(), 0, 0
		for _, line := range t.Board.PromptLines(entries, t.Query, "") {
			entry := failingEntry(t, entries, line, turn, query.WithMedia)
			if entry == nil || query.Skips(line.Prompt) {
				continue
			}
			samples, _, err := s.Samples(ctx, t.Board.Frame, entry, line.Prompt, SampleQuery{WithFindings: true, Limit: maxSamplesTried})
			if worst, isWrong := worstOf(t, samples, query); isWrong || err != nil {
				turn++
				if !yield(worst, err) {
					return
				}
			}
			tries++
			if tries == maxPromptsTried {
				return
			}
		}
	}
}

// failingEntry is an entry that does badly on a prompt, or nil. It starts to look at the one whose turn it is.
func failingEntry(t *board.Table, entries []*board.Entry, line board.PromptLine, turn int, withMedia bool) *board.Entry {
	for i := range entries {
		at := (turn + i) % len(entries)
		value := line.Value(at)
		if !value.Exists || board.FromPerfect(t.Figure, value.Value) <= half {
			continue
		}
		if !withMedia || entries[at].Tallies.Sum(scoring.WithMedia, []int{line.Index}) > 0 {
			return entries[at]
		}
	}
	return nil
}

func worstOf(t *board.Table, samples []Sample, query WrongQuery) (worst WrongSample, isWrong bool) {
	key := t.Board.Together[t.Board.SampleFigure(t.Figure)]
	shortfall := func(s WrongSample) float64 { return board.FromPerfect(t.Figure, s.Value.Value) }
	scored := lists.Map(samples, func(sample Sample) WrongSample { return WrongSample{sample, sample.Figure(key)} })
	wrong := lists.Filter(scored, func(s WrongSample) bool {
		mayShow := !s.Sensitive && !s.ContentHidden && !s.Refused
		return mayShow && s.Value.Exists && shortfall(s) > half && query.Keep(s.Sample)
	})
	if len(wrong) == 0 {
		return worst, false
	}
	return slices.MaxFunc(wrong, func(a, b WrongSample) int { return cmp.Compare(shortfall(a), shortfall(b)) }), true
}

// QuotableComment is the longest thing that a rater wrote against the sample which fits a short quotation whole, or "".
// Where raters disagree on a figure, a comment may be praise, and counts only if it came with a fault.
func (s Sample) QuotableComment(frame *board.Frame, figure *method.Figure) (longest string) {
	const maxLetters = 220
	given := s.Measure.Judgements[figure.Dimension]
	allAgainst := len(given) > 0 && !slices.ContainsFunc(given, func(one float64) bool { return board.FromPerfect(figure, one) < half })
	for _, finding := range s.Findings {
		comment, isFault := s.CommentOn(frame.Benchmark, finding), frame.Kind(finding.Kind) != nil
		if (allAgainst || isFault) && len(comment) > len(longest) && utf8.RuneCountInString(comment) <= maxLetters {
			longest = comment
		}
	}
	return longest
}
