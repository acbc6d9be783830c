package board

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// PromptLine is one prompt's figure for some entries.
type PromptLine struct {
	Prompt *benchmark.Prompt
	// Values follows the entries, and Mean is over those that have one.
	Values []Estimate
	Mean   Estimate
	// HasMedia marks a prompt of which one of the entries has an image or a video.
	HasMedia bool
}

// PromptValue is an entry's figure on one prompt alone.
func (f *Frame) PromptValue(entry *Entry, figure *method.Figure, prompt int) Estimate {
	sums := make([]float64, len(figure.Slots))
	for i, slot := range figure.Slots {
		values := entry.Tallies[f.Layout.Names()[slot]]
		if values == nil {
			return Estimate{}
		}
		sums[i] = values[prompt]
	}
	return Point(figure.Value(f.Benchmark.Prompts[prompt].Country, sums))
}

// PromptLines lists the query's prompts whose text or id holds a search, hardest first.
func (f *Frame) PromptLines(entries []*Entry, query Query, search string) []PromptLine {
	var lines []PromptLine
	search = text.Plain(search)
	for _, at := range f.Prompts(query.Filter) {
		line := PromptLine{Prompt: &f.Benchmark.Prompts[at], Values: make([]Estimate, len(entries))}
		if search != "" && !strings.Contains(text.Plain(line.Prompt.Text), search) && text.Plain(line.Prompt.ID) != search {
			continue
		}
		for i, entry := range entries {
			line.Values[i] = f.PromptValue(entry, query.Figure, at)
			line.HasMedia = line.HasMedia || entry.Tallies.Sum(scoring.WithMedia, []int{at}) > 0
		}
		line.Mean = meanOf(line.Values)
		lines = append(lines, line)
	}
	slices.SortStableFunc(lines, func(a, b PromptLine) int {
		if !a.Mean.Exists || !b.Mean.Exists {
			return CompareMerit(query.Figure.Better, a.Mean, b.Mean)
		}
		return CompareMerit(query.Figure.Better, b.Mean, a.Mean)
	})
	return lines
}

// SortPrompts orders lines "hardest" first (as they come), "easiest" first, those with "media" first, or by "prompt".
func SortPrompts(lines []PromptLine, better method.Direction, by string) error {
	switch by {
	case "", "hardest":
	case "easiest":
		slices.SortStableFunc(lines, func(a, b PromptLine) int { return CompareMerit(better, a.Mean, b.Mean) })
	case "media":
		slices.SortStableFunc(lines, func(a, b PromptLine) int { return int(method.OneIf(b.HasMedia) - method.OneIf(a.HasMedia)) })
	case "prompt":
		slices.SortStableFunc(lines, func(a, b PromptLine) int { return text.Compare(a.Prompt.Text, b.Prompt.Text) })
	default:
		return benchmark.Errorf(benchmark.Invalid, "unknown sort %s (valid: hardest, easiest, media and prompt)", text.Quote(by))
	}
	return nil
}
