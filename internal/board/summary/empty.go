package summary

import (
	"slices"

	"cultureboard/internal/board"
)

// NoData says why a table is empty, and how to get some figures.
func NoData(t *board.Table) string {
	b := t.Board
	counted := func(c *board.Country) bool { return t.InMean(c) && len(t.Filter.Prompts(c)) > 0 }
	switch {
	case len(b.Listed()) == 0 && len(b.Benchmark.Prompts) == 0:
		return "This benchmark is known here only from its paper, and we have no figures per model from it. A maintainer can add a paper's figures with `cultureboard entry add --reported`, or a version with prompts with `cultureboard benchmark add`."
	case len(b.Listed()) == 0:
		return "No results have been added yet. A maintainer can add some with `cultureboard entry add`."
	case len(b.Scored) == 0:
		return "The published figures do not go into this much detail, and there are no samples here to work it out from. Try another metric or fewer filters."
	case len(b.Prompts(t.Filter)) == 0:
		return "No prompt passes all of these filters. Try fewer of them."
	case !slices.ContainsFunc(b.Countries, counted):
		return "Every country in this view has too few prompts to count towards a mean. Choose one country to see its own figure."
	}
	return "No entry has the evidence that this metric needs here. " + t.Figure.Metric.Explanation + " Try another metric or fewer filters."
}

// OnlyThin lists a subset's countries where none of them counts towards a mean, and is otherwise nil.
func OnlyThin(b *board.Board, filter board.Filter) []*board.Country {
	present, _ := presentIn(b, filter)
	if !filter.IsSubset() || slices.ContainsFunc(present, filter.InMean) {
		return nil
	}
	return present
}
