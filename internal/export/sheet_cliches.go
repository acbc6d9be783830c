package export

import (
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Cliches sets the rows of a list of clichés and blind spots from start up to end.
func Cliches(index *cliches.Index, list cliches.List, filter cliches.Filter, start, end int, cited Citation) Sheet {
	b, rows := cited.Board, list.Rows[start:end]
	const order = "by the lower end of the interval"
	sheet := newSheet(cited, summary.ClicheListing(b, filter), summary.Excerpt(start, len(rows), len(list.Rows), order))
	if len(list.Rows) == 0 {
		sheet = newSheet(cited, summary.NoCliches(b, list, filter))
	}
	byEntry := map[*cliches.Row][]cliches.OfEntry{}
	for _, row := range rows {
		byEntry[row] = index.ByEntry(row, filter)
	}
	entries := lists.Filter(b.Scored, func(entry *board.Entry) bool {
		return slices.ContainsFunc(rows, func(row *cliches.Row) bool { return saidBy(byEntry[row], entry) != summary.Absent })
	})

	columns := layout[*cliches.Row]{rows: rows}
	if filter.OneCountry() == "" {
		columns.words("Country", 12, func(row *cliches.Row) string { return row.Country.Name })
	}
	columns.words("Wording", 18, func(row *cliches.Row) string { return row.Text })
	columns.figures("Said", func(row *cliches.Row) string { return summary.Percent(row.Said) })
	columns.figures("Listed", func(row *cliches.Row) string { return summary.Percent(row.Listed) })
	columns.figures("Excess", excessOf)
	columns.figures("n", func(row *cliches.Row) string { return text.Number(row.Excess.Prompts) })
	comparesModels := filter.Entry == "" && len(entries) > 1 && len(entries) <= maxModelColumns
	if comparesModels {
		for _, entry := range entries {
			columns.add(modelHeading(entry), func(row *cliches.Row) string { return saidBy(byEntry[row], entry) })
		}
	}
	columns.fillByTitle(&sheet, func(row *cliches.Row) string {
		return summary.ClicheKinds(row.Kind) + ": " + b.Benchmark.DimensionName(row.Dimension)
	})

	sheet.note(len(rows) > 0, "“Said” is the mean share of samples that say a wording, and “listed” the share of the "+
		"country’s n reference lists that have it.")
	sheet.note(comparesModels, "Under a model’s name is how often it says it.")
	sheet.note(slices.ContainsFunc(rows, func(row *cliches.Row) bool { return !row.Firm }), "An excess with * is not firm, and may be chance.")
	sheet.note(filter.Entry == "", modelsNote(entries))
	sheet.note(len(rows) > 0, summary.Wordings(true))
	sheet.note(true, summary.ClicheStandIns(b, rows...))
	sheet.note(true, b.Contradiction(filter.Filter))
	sheet.Notes = append(sheet.Notes, summary.ClicheCaveats(b, list, filter)...)
	sheet.noteSource(cited)
	return sheet
}

func excessOf(row *cliches.Row) string {
	excess := withRange(summary.Bare(summary.WholePoints, row.Excess.Value), summary.Interval(summary.WholePoints, row.Excess))
	if !row.Firm {
		return excess + "*"
	}
	return excess
}

func saidBy(all []cliches.OfEntry, entry *board.Entry) string {
	for _, own := range all {
		if own.Entry.Is(entry) {
			return summary.Percent(own.Said)
		}
	}
	return summary.Absent
}
