package summary

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// WriteScores writes one entry's scores for a terminal.
func WriteScores(w io.Writer, b *board.Board, entry *board.Entry) error {
	var s strings.Builder
	line := func(format string, args ...any) { s.WriteString(fmt.Sprintf(format, args...) + "\n") }
	column := func(figure *method.Figure) board.Result {
		return b.Column([]*board.Entry{entry}, figure, board.Filter{}, board.AllIntervals)[0]
	}
	count := func(slot string) int { return b.Count(entry, slot, board.Filter{}) }

	line("%s, version %s", b.Benchmark.Title, b.Benchmark.Version)
	line("%s on %s of %s; %s refused.", text.Count(count(scoring.Samples), "sample"), text.Number(count(scoring.Covered)),
		text.Count(len(b.Benchmark.Prompts), "prompt"), text.Number(count(scoring.Refused)))
	for _, obstacle := range b.Obstacles(entry) {
		line("It would not be ranked. %s", obstacle)
	}

	headline := b.DefaultFigure("")
	figures := []*method.Figure{headline}
	for _, metric := range b.Metrics {
		if figure := metric.In(benchmark.All); figure != nil && figure != headline {
			figures = append(figures, figure)
		}
	}
	line("\n\tAll countries\tNorth\tSouth\tGap\t")
	for _, figure := range append(figures, b.Breakdown(headline.Metric)...) {
		if r, unit := column(figure), figure.Metric.Unit; r.HasAny() && figure.Dimension != headline.SameAs {
			line("%s\t%s\t%s\t%s\t%s\t%s", FigureName(b.Benchmark, figure), WithInterval(unit, r.All),
				Value(unit, r.North), Value(unit, r.South),
				withInterval(Difference(unit, r.Gap), unit, r.Gap), text.Lower(Direction(figure.Better)))
		}
	}

	line("\n\t%s\tGroup\tPrompts", FigureName(b.Benchmark, headline))
	byCountry := column(headline).Countries
	for _, country := range b.Countries {
		prompts := text.Number(b.Count(entry, scoring.Covered, board.Filter{Country: country.Code}))
		if country.Thin {
			prompts += " (thin)"
		}
		line("%s\t%s\t%s\t%s", country.Name, WithInterval(headline.Metric.Unit, byCountry[country.Code]), GroupName(country.Group), prompts)
	}
	line("\nIn brackets: 95%% intervals over the choice of prompts. The gap is North minus South. --json gives every figure.")
	for _, figure := range figures {
		if figure.Metric.Caveat != "" && column(figure).HasAny() && !strings.Contains(s.String(), figure.Metric.Caveat) {
			line("%s", figure.Metric.Caveat)
		}
	}

	aligned := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	if _, err := io.WriteString(aligned, s.String()); err != nil {
		return err
	}
	return aligned.Flush()
}
