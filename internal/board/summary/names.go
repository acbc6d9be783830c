package summary

import (
	"cmp"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Contributed is said of a benchmark that came as a study.
const Contributed = "It was sent to this site as a study, and a maintainer approved it. " +
	"The site computes its figures from the evidence that was sent, but did not collect that evidence."

// MadeUp is said on every page and in every export that shows the demo's figures.
const MadeUp = "Made-up data: these models do not exist, and the figures come from a random seed."

// FigureName names a figure: its metric and, unless it covers them all, its dimension.
func FigureName(b *benchmark.Benchmark, figure *method.Figure) string {
	if dimension := cmp.Or(figure.SameAs, figure.Dimension); dimension != benchmark.All {
		return figure.Metric.Title + " for “" + b.DimensionName(dimension) + "”"
	}
	return figure.Metric.Title
}

// Direction says which values are better.
func Direction(better method.Direction) string {
	return map[method.Direction]string{
		method.Higher: "Higher is better", method.Lower: "Lower is better", method.NearZero: "Nearer zero is better",
		method.Unordered: "Neither higher nor lower is better",
	}[better]
}

// Evidence names a kind of evidence and says what it means.
func Evidence(kind benchmark.EvidenceKind) (name, meaning string) {
	return text.Humanise(string(kind)), map[benchmark.EvidenceKind]string{
		benchmark.Recomputed: "Scored here from the samples sent. We check the arithmetic, not how the samples were made.",
		benchmark.Supplied:   "Scored here from the submitter's own similarities.",
		benchmark.Reported:   "Figures from a paper, with no interval and no rank.",
	}[kind]
}

// GroupName is "North" or "South".
func GroupName(group benchmark.Group) string { return text.Humanise(string(group)) }

// CountryNames lists countries by name.
func CountryNames(countries []*board.Country) string {
	return strings.Join(lists.Map(countries, func(c *board.Country) string { return c.Name }), ", ")
}

// rowsNoun calls rows "models", unless some are variants of one model.
func rowsNoun(rows []*board.Row) string {
	seen := map[string]bool{}
	for _, row := range rows {
		seen[text.NameKey(row.Entry.Model)] = true
	}
	if len(seen) < len(rows) {
		return "entries"
	}
	return "models"
}
