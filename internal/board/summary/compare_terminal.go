package summary

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/text"
)

// Unshared warns of prompts on which only one of two entries has the figure. It is "" where there is none.
func Unshared(c *board.Comparison) string {
	if c.Unshared == 0 || !c.Overall.Difference.Exists {
		return ""
	}
	return "Only one of the two has this figure for " + text.Count(c.Unshared, "prompt") +
		" here, so part of a difference may come from the prompts."
}

// WriteComparison writes a comparison for a terminal. The remarks follow its sentence; those that are "" are left out.
func WriteComparison(w io.Writer, b *board.Board, c *board.Comparison, onlyA, onlyB findings.Listing,
	remarks ...string) error {
	var s strings.Builder
	line := func(format string, args ...any) { s.WriteString(fmt.Sprintf(format, args...) + "\n") }
	table := func(part string, differences []board.Difference, nameOf func(board.Difference) string) {
		line("\n%s\t%s\t%s\tDifference\t", part, c.A.Name(), c.B.Name())
		for _, d := range differences {
			line("%s\t%s\t%s\t%s\t%s", nameOf(d), Value(d.Unit(), d.A), Value(d.Unit(), d.B),
				withInterval(Difference(d.Unit(), d.Difference), d.Unit(), d.Difference), basisOf(b, c, d))
		}
	}
	only := func(entry *board.Entry, list findings.Listing, samples, othersSamples int) {
		line("\nOnly in %s. %s", entry.Name(), OnlyIn(list.Total, samples, othersSamples))
		for _, row := range list.Rows {
			line("  %s\t%s\t%s", row.Kind.Title, text.Quote(row.Text), text.Count(row.Samples, "sample"))
		}
	}
	notes := func(all ...string) {
		for _, note := range all {
			if note != "" {
				line("%s", note)
			}
		}
	}

	figure := c.Overall.Figure
	line("%s, version %s", b.Benchmark.Title, b.Benchmark.Version)
	line("%s", text.Sentence(Comparison(b, c)))
	line("%s. %s %s.", FigureName(b.Benchmark, figure), figure.Metric.Explanation, Direction(figure.Better))
	notes(figure.Metric.Caveat, Unshared(c))
	notes(remarks...)
	if !c.Overall.A.Exists && !c.Overall.B.Exists {
		notes(NoFigure(b, c.Overall.Query, c.A, c.B))
	}
	table("Scope", append([]board.Difference{c.Overall}, c.Groups...), board.Difference.Whom)
	if len(c.Dimensions) > 0 && len(b.Parts(figure)) > 0 {
		table("Dimension", c.Dimensions, func(d board.Difference) string { return FigureName(b.Benchmark, d.Figure) })
	}
	if len(c.Countries) > 1 {
		table("Country", c.Countries, func(d board.Difference) string { return b.Country(d.Country).Name })
	}
	line("\nThe difference is %s minus %s. In brackets: its 95%% interval, with the same draws of prompts for both.",
		c.A.Name(), c.B.Name())
	line("Among many countries, about one in twenty will leave zero out by chance.")
	if len(b.Kinds) > 0 {
		only(c.A, onlyA, c.SamplesA, c.SamplesB)
		only(c.B, onlyB, c.SamplesB, c.SamplesA)
		notes(findings.Caveats(slices.Concat(onlyA.Rows, onlyB.Rows))...)
	}

	aligned := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	if _, err := io.WriteString(aligned, s.String()); err != nil {
		return err
	}
	return aligned.Flush()
}

// basisOf says what a difference rests on, and what else sets it apart from the overall one.
func basisOf(b *board.Board, c *board.Comparison, d board.Difference) string {
	var parts []string
	if d.Difference.Exists && !d.LikeForLike() {
		parts = append(parts,
			"of "+text.Count(len(d.CountriesA), "country")+" against "+text.Number(len(d.CountriesB))+", not the same ones")
	} else if d.Difference.Prompts > 0 {
		parts = append(parts, text.Count(d.Difference.Prompts, "prompt"))
	}
	if country := b.Country(d.OneCountry()); country != nil && country.Thin {
		parts = append(parts, "thin")
	}
	if d.Figure.Better != c.Overall.Figure.Better {
		parts = append(parts, text.Lower(Direction(d.Figure.Better)))
	}
	return strings.Join(parts, ", ")
}
