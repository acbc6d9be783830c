package summary

import (
	"cultureboard/internal/board"
	"cultureboard/internal/text"
)

// Shortfall says that a row does not beat the baseline, which may be nil. It is "" where it does, or cannot be held against it.
func Shortfall(baseline *board.BaselineRow, row *board.Row) string {
	return map[board.Shortfall]string{
		board.NoBetter: "No better than the baseline", board.NotClearlyBetter: "Not clearly better than the baseline",
	}[baseline.Shortfall(row)]
}

// BaselineNotes gives a table's baseline, and the rows that fall short of it, where there is no row to show it in.
func BaselineNotes(t *board.Table) []string {
	baseline := t.BaselineRow()
	if baseline == nil {
		return nil
	}
	note := "The baseline (" + text.Lower(baseline.Description) + ") earns " + Value(t.Unit(), baseline.All)
	if baseline.Gap.Exists {
		note += ", with a gap of " + Difference(t.Unit(), baseline.Gap)
	}
	notes := []string{note + "."}
	for _, row := range t.Ranked {
		if words := Shortfall(baseline, row); words != "" {
			notes = append(notes, row.Entry.Name()+": "+words+".")
		}
	}
	return notes
}
