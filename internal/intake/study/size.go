package study

import "cultureboard/internal/text"

// A board holds numbers for every entry, prompt and dimension, also where the table has none. So a small table in
// which each model has prompts of its own could take gigabytes, and the limits on samples would not see it.
const (
	maxPrompts   = 20_000
	maxBoardSize = 2_000_000
)

// checkSize bounds the board that so many entries would make.
func (r *reading) checkSize(entries int) {
	prompts, dimensions := len(r.benchmark.Prompts), len(r.benchmark.Dimensions)
	switch {
	case prompts > maxPrompts:
		r.problems.Addf(0, "", "has %s prompts; the limit for a study is %s. Is the right column marked as the prompt?",
			text.Number(prompts), text.Number(maxPrompts))
	case entries*prompts*dimensions > maxBoardSize:
		r.problems.Addf(0, "", "has %s, %s and %s; multiplied, they may come to at most %s in a study",
			text.Count(entries, "entry"), text.Count(prompts, "prompt"), text.Count(dimensions, "dimension"),
			text.Number(maxBoardSize))
	}
}
