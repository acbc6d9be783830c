package catalog

import (
	"math"
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// Sample is one sample with what its scoring says of it.
type Sample struct {
	benchmark.Sample
	Entry   *board.Entry
	Prompt  *benchmark.Prompt
	Measure scoring.Measure
	// Findings is only there where it was asked for, and holds what went well too. A hidden sample has none.
	Findings []benchmark.Finding
	// File is the stored media; its Hash is "" where there is none.
	File benchmark.Media
	// Sensitive marks a sample that is blurred until asked for.
	Sensitive bool
	// ContentHidden marks a sample whose media and words a maintainer has taken out of sight.
	ContentHidden bool

	hidden benchmark.Hidden
	// scored is the findings even of a hidden sample. Only numbers may be made from it.
	scored []benchmark.Finding
}

// hide notes what maintainers have hidden of the sample, and takes a hidden sample's findings away.
func (s *Sample) hide(hidden benchmark.Hidden) {
	s.hidden = hidden
	s.ContentHidden = hidden.Has(s.Entry.ID, s.Prompt.ID, s.ID, benchmark.ContentPart)
	if s.ContentHidden {
		s.Findings = nil
	}
}

// setContent gives the sample what was stored of it or, if it is hidden, the part of that which has no picture and no words.
func (s *Sample) setContent(frame *board.Frame, stored benchmark.Sample, file benchmark.Media) (err error) {
	if !s.ContentHidden {
		s.Sample, s.File = stored, file
		return nil
	}
	s.Sample, err = withoutWords(frame, stored)
	return err
}

func withoutWords(frame *board.Frame, sample benchmark.Sample) (benchmark.Sample, error) {
	sample.Media, sample.Text, sample.Judge = "", "", ""
	withholding, hasWords := frame.Method.(method.Withholding)
	if !hasWords || sample.Refused {
		return sample, nil
	}
	return withholding.WithholdWords(sample)
}

func (s Sample) mayShow(b *benchmark.Benchmark, comment string) bool {
	return !b.Restricted && !s.hidden.Has(s.Entry.ID, s.Prompt.ID, s.ID, benchmark.CommentPart(comment))
}

// isSensitive reports whether any rater gave a sensitive scale other than its best value.
func isSensitive(b *benchmark.Benchmark, measure scoring.Measure) bool {
	return slices.ContainsFunc(b.Dimensions, func(dimension benchmark.Dimension) bool {
		best := method.OneIf(dimension.Better != string(method.Lower))
		notBest := func(given float64) bool { return given != best }
		return dimension.Sensitive && slices.ContainsFunc(measure.Judgements[dimension.ID], notBest)
	})
}

// Figure is the sample's own value of a figure.
func (s Sample) Figure(key method.Key) board.Estimate {
	value, ok := s.Measure.Figures[scoring.FigureName(key)]
	return board.Estimate{Exists: ok, Value: value}
}

// Panels is the method's view of the sample, without the comments that may not be shown. A hidden sample has none.
func (s Sample) Panels(frame *board.Frame) ([]method.Panel, error) {
	if s.ContentHidden {
		return nil, nil
	}
	panels, err := frame.Method.Panels(s.Prompt, s.Sample, s.Findings)
	for i := range panels {
		panels[i].Rows = slices.DeleteFunc(panels[i].Rows, func(row []method.Item) bool {
			return slices.ContainsFunc(row, func(item method.Item) bool { return item.Comment && !s.mayShow(frame.Benchmark, item.Text) })
		})
	}
	return slices.DeleteFunc(panels, func(panel method.Panel) bool { return len(panel.Columns) > 0 && len(panel.Rows) == 0 }), err
}

// Marks is nil where the method marks no words.
func (s Sample) Marks(frame *board.Frame) ([]method.Marks, error) {
	marked, marksWords := frame.Method.(method.Marked)
	if !marksWords {
		return nil, nil
	}
	return marked.Marks(s.Prompt, s.Sample, s.Findings)
}

// Working is how the sample's figure adds up. It has no steps unless they lead to the stored figure, which they may not
// on a revision that another formula scored.
func (s Sample) Working(frame *board.Frame) (method.Working, error) {
	working, err := frame.Method.Working(s.Prompt, s.Sample, s.scored)
	if err != nil || len(working.Steps) == 0 {
		return method.Working{}, err
	}
	// Findings keep their measures to four decimals.
	const slack = 1e-4
	result := &working.Steps[len(working.Steps)-1]
	stored := s.Figure(result.Key)
	if !stored.Exists || math.Abs(stored.Value-result.Value) > slack {
		return method.Working{}, nil
	}
	result.Value = stored.Value
	return working, nil
}

// CommentOn is what the rater behind a finding wrote, where the benchmark may show it.
func (s Sample) CommentOn(b *benchmark.Benchmark, finding benchmark.Finding) string {
	if !s.mayShow(b, finding.Comment) {
		return ""
	}
	return finding.Comment
}
