package export

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// maxModelColumns is how many models' own figures fit beside a row's on paper.
const maxModelColumns = 4

// Failures sets some rows of a list of findings. Skipped counts those that come before them.
func Failures(list findings.Listing, filter findings.Filter, order findings.Order, skipped int, cited Citation) Sheet {
	b, rows := cited.Board, list.Rows
	extent := summary.Excerpt(skipped, len(rows), list.Total, orderNames[order])
	if len(list.Entries) == 0 {
		extent = "There are no samples here to find any in"
	}
	sheet := newSheet(cited, summary.FailuresCaption(b, list, filter), extent)
	columns := layout[findings.Row]{rows: rows}
	// Questions take the room that the models' own rates would need.
	const short, long = 22, 50
	isLong := func(row findings.Row) bool { return utf8.RuneCountInString(row.Text) > 2*short }
	letters, comparesModels := short, len(list.Entries) > 1 && filter.Entry == "" && len(rows) > 0
	if len(lists.Filter(rows, isLong)) > len(rows)/4 {
		letters = long
	}
	columns.words("Finding", letters, func(row findings.Row) string { return row.Text })
	if slices.ContainsFunc(rows, findings.Row.StandsForACountry) {
		columns.words("Country", 12, func(row findings.Row) string { return row.Contrast.Country.Name })
	}
	columns.figures("Samples", func(row findings.Row) string { return outOf(row.Samples, row.Chances) })
	columns.figures("Rate", func(row findings.Row) string { return summary.Rate(row.Rate()) })
	if list.Against != nil {
		columns.figures(sideName(list.Against), func(row findings.Row) string { return summary.Rate(row.Against.Rate()) })
	}
	hasOwnRates := comparesModels && len(list.Entries) <= maxModelColumns && letters == short
	if hasOwnRates {
		addOwnRates(&columns, list.Entries)
	} else if comparesModels {
		columns.figures("Models", func(row findings.Row) string { return outOf(row.Entries, len(row.ByEntry())) })
	}
	columns.fillByTitle(&sheet, func(row findings.Row) string { return classTitle(b, row.Finding) })

	sheet.note(len(rows) > 0, "A rate is a share of the samples in which the finding could have occurred.")
	for _, kind := range b.Kinds {
		isShown := slices.ContainsFunc(rows, func(row findings.Row) bool { return row.Kind.ID == kind.ID })
		sheet.note(isShown, kind.Title+": "+kind.Chances+".")
	}
	sheet.note(hasOwnRates, "Under a model’s name is its own rate.")
	sheet.note(comparesModels && !hasOwnRates, "“Models” counts those that have the finding at least once, out of those that could have.")
	if list.Against != nil && len(rows) > 0 {
		sheet.note(true, "“"+sideName(list.Against)+"” is the rate in "+summary.OtherSide(list.Against)+" on this benchmark.")
	}
	sheet.note(slices.ContainsFunc(rows, findings.Row.StandsForACountry), "A row’s figures are those of its country alone.")
	sheet.note(len(rows) > 0, summary.Pooled(b, filter))
	sheet.note(filter.Entry == "", modelsNote(list.Entries))
	sheet.note(findings.CanMerge(b), summary.Wordings(filter.Merged))
	if list.Staples.Total > 0 {
		sheet.note(filter.HideStaples, summary.Staples(true, list))
	}
	sheet.note(true, b.Contradiction(filter.Filter))
	sheet.Notes = append(sheet.Notes, summary.FindingCaveats(b, rows...)...)
	sheet.noteSource(cited)
	return sheet
}

var orderNames = map[findings.Order]string{
	findings.ByCount: "by number of samples", findings.ByRate: "by rate", findings.Distinctive: "by how distinctive they are",
}

func outOf(some, all int) string { return text.Number(some) + "/" + text.Number(all) }

func addOwnRates(columns *layout[findings.Row], entries []*board.Entry) {
	for _, entry := range entries {
		columns.add(modelHeading(entry), func(row findings.Row) string {
			for _, own := range row.ByEntry() {
				if own.Entry.Is(entry) {
					return summary.Rate(own.Rate())
				}
			}
			return summary.Absent
		})
	}
}

// modelHeading is as narrow as the name's longest word allows. Names have many capitals and digits, which are wide.
func modelHeading(entry *board.Entry) Heading {
	letters := 8
	for word := range strings.FieldsFuncSeq(entry.Name(), func(r rune) bool { return r == ' ' || r == '-' }) {
		letters = max(letters, utf8.RuneCountInString(word)+3)
	}
	return Heading{Name: entry.Name(), Numeric: true, Letters: letters}
}

func modelsNote(entries []*board.Entry) string {
	const maxNamed = 12
	if len(entries) == 0 {
		return ""
	}
	return "The samples are from " + text.Sentence(text.JoinSome(lists.Map(entries, (*board.Entry).Name), maxNamed))
}

func sideName(side *findings.Side) string {
	if side.Group == "" {
		return "Elsewhere"
	}
	return summary.GroupName(side.Group)
}

// classTitle names a finding's kind and dimension, which would take too much room as columns.
func classTitle(b *board.Board, finding findings.Finding) string {
	if finding.Dimension == benchmark.All {
		return finding.Kind.Title
	}
	return finding.Kind.Title + ": " + b.Benchmark.DimensionName(finding.Dimension)
}
