package export

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Gap sets North against South, as the gap's page does.
func Gap(t *board.Table, cited Citation) Sheet {
	sheet := newSheet(cited, summary.GapHeading(t), summary.Direction(t.Figure.Better))
	rows := t.Rows()
	tests := lists.Map(rows, t.Robustness)
	columns := layout[*board.Row]{rows: rows}
	columns.words("Model", 22, modelOf)
	addGroups(&columns, t)
	addGap(&columns, t)
	if t.Beside != nil {
		columns.figures(t.Beside.Metric.Title+" gap", func(row *board.Row) string {
			return summary.Difference(t.Beside.Metric.Unit, row.Beside.Gap)
		})
	}
	columns.figures("p", func(row *board.Row) string {
		test := summary.Test(tests[slices.Index(rows, row)].Test)
		return strings.NewReplacer("p = ", "", "p < ", "<").Replace(test)
	})
	hasVerdicts := someRow(t, func(row *board.Row) bool { return verdictOf(row) != summary.Absent })
	if hasVerdicts {
		columns.words("Verdict", 20, verdictOf)
	}
	fillStandings(&sheet, &columns, t)

	sheet.note(someRow(t, func(row *board.Row) bool { return row.Gap.HasInterval }), intervalsNote+".")
	sheet.note(slices.ContainsFunc(sheet.Columns, func(h Heading) bool { return h.Name == "p" }),
		"Of all ways to split these countries, the share p gives a gap at least as large.")
	sheet.note(hasVerdicts, "A gap holds if its interval leaves out zero, p < 0.05, and no one country’s absence changes its sign. "+
		"With the first alone, it is of these countries only.")
	sheet.noteMembers(t, benchmark.North)
	sheet.noteMembers(t, benchmark.South)
	sheet.noteTable(t)
	sheet.noteSource(cited)
	return sheet
}

// verdictOf has nothing for a paper's gap, which has no interval to judge by.
func verdictOf(row *board.Row) string {
	if row.Entry.IsReported() || row.Verdict == board.NoVerdict {
		return summary.Absent
	}
	return summary.VerdictName(row.Verdict)
}

// noteMembers names the countries behind one side, since a paper's reader cannot look them up.
func (s *Sheet) noteMembers(t *board.Table, group benchmark.Group) {
	const maxNamed = 30
	names := lists.Map(t.Members(group), func(country *board.Country) string { return country.Name })
	s.note(len(names) > 0, summary.GroupName(group)+": "+text.Sentence(text.JoinSome(names, maxNamed)))
}
