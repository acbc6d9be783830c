package board

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// PromptLine is one prompt's figure for some entries.
type PromptLine struct {
	Prompt *benchmark.Prompt
	// Index is the prompt's among the benchmark's.
	Index int
	// values follows the entries, with NaN where one has no figure. Mean is over the others.
	values []float64
	Mean   Estimate
	// HasMedia marks a prompt of which one of the entries has an image or a video.
	HasMedia bool
}

// Value is the figure of one of the line's entries, by its index.
func (l PromptLine) Value(entry int) Estimate { return Point(l.values[entry]) }

// PromptValue is an entry's figure on one prompt alone.
func (f *Frame) PromptValue(entry *Entry, figure *method.Figure, prompt int) Estimate {
	sums := make([]float64, len(figure.Slots))
	for s, values := range f.slotsOf(entry, figure) {
		sums[s] = values[prompt]
	}
	return Point(figure.Value(f.Benchmark.Prompts[prompt].Country, sums))
}

// PromptLines lists the query's prompts whose text or id holds a search, hardest first.
func (f *Frame) PromptLines(entries []*Entry, query Query, search string) []PromptLine {
	var lines []PromptLine
	search = text.Plain(search)
	for _, at := range f.Prompts(query.Filter) {
		prompt := &f.Benchmark.Prompts[at]
		if search == "" || strings.Contains(text.Plain(prompt.Text), search) || text.Plain(prompt.ID) == search {
			lines = append(lines, PromptLine{Prompt: prompt, Index: at, values: make([]float64, len(entries))})
		}
	}
	const entriesInBatch = 32
	inBatches(len(entries), entriesInBatch, func(from, to int) {
		for e := from; e < to; e++ {
			f.fillLines(lines, e, entries[e], query.Figure)
		}
	})
	withMedia := lists.Map(lists.Filter(entries, (*Entry).HasMedia), func(entry *Entry) []float64 { return entry.Tallies[scoring.WithMedia] })
	for i, line := range lines {
		lines[i].Mean = Point(meanOfNumbers(line.values))
		lines[i].HasMedia = slices.ContainsFunc(withMedia, func(counts []float64) bool { return counts[line.Index] > 0 })
	}
	slices.SortStableFunc(lines, func(a, b PromptLine) int {
		if !a.Mean.Exists || !b.Mean.Exists {
			return CompareMerit(query.Figure.Better, a.Mean, b.Mean)
		}
		return CompareMerit(query.Figure.Better, b.Mean, a.Mean)
	})
	return lines
}

// fillLines gives each line the figure of the entry with some index.
func (f *Frame) fillLines(lines []PromptLine, index int, entry *Entry, figure *method.Figure) {
	slots, sums := f.slotsOf(entry, figure), make([]float64, len(figure.Slots))
	for _, line := range lines {
		// Without slots the count stays 0, and the figure does not exist.
		for s, values := range slots {
			sums[s] = values[line.Index]
		}
		line.values[index] = figure.Value(line.Prompt.Country, sums)
	}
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
