package export

import (
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/text"
)

// Leaderboard sets a table as its page rounds it. The dimensions are left out, since they do not fit on paper.
func Leaderboard(t *board.Table, cited Citation) Sheet {
	sheet := newSheet(cited, summary.Caption(t), summary.Direction(t.Figure.Better))
	unit, columns := t.Unit(), layout[*board.Row]{rows: t.Rows()}
	columns.figures("Rank", rankOf)
	columns.words("Model", 0, modelOf)
	columns.figures(t.Figure.Metric.Title, func(row *board.Row) string {
		return marked(summary.WithInterval(unit, row.All), row.All)
	})
	if beside := t.Beside; beside != nil {
		columns.figures(beside.Metric.Title, func(row *board.Row) string { return summary.Value(beside.Metric.Unit, row.Beside.All) })
	}
	if t.ShowsGroups() {
		addGroups(&columns, t)
	}
	addGap(&columns, t)
	fillStandings(&sheet, &columns, t)

	sheet.note(someRow(t, func(row *board.Row) bool { return row.All.HasInterval }),
		intervalsNote+", and the ranks that an entry could hold.")
	sheet.noteTable(t)
	sheet.noteSource(cited)
	return sheet
}

const intervalsNote = "In brackets are 95% intervals, which cover the choice of prompts and not of raters or judge"

func addGroups(columns *layout[*board.Row], t *board.Table) {
	columns.figures("North", func(row *board.Row) string { return marked(summary.Value(t.Unit(), row.North), row.North) })
	columns.figures("South", func(row *board.Row) string { return marked(summary.Value(t.Unit(), row.South), row.South) })
}

func addGap(columns *layout[*board.Row], t *board.Table) {
	columns.figures("Gap", func(row *board.Row) string {
		return marked(withRange(summary.Difference(t.Unit(), row.Gap), summary.Interval(t.Unit(), row.Gap)), row.Gap)
	})
}

func fillStandings(sheet *Sheet, columns *layout[*board.Row], t *board.Table) {
	columns.fill(sheet, "", t.Ranked)
	columns.fill(sheet, "Not ranked", t.Unranked)
	columns.fill(sheet, "Reported in papers", t.Reported)
}

func someRow(t *board.Table, has func(*board.Row) bool) bool {
	return slices.ContainsFunc(t.Rows(), has)
}

func modelOf(row *board.Row) string { return row.Entry.Name() }

func rankOf(row *board.Row) string {
	if row.Rank == 0 {
		return summary.Absent
	}
	return withRange(strconv.Itoa(row.Rank), summary.RankRange(row))
}

func withRange(figure, span string) string {
	if span == "" {
		return figure
	}
	return figure + " (" + span + ")"
}

func marked(figure string, e board.Estimate) string {
	if e.Derived {
		return figure + "†"
	}
	return figure
}

// noteTable adds what must be read with any of a table's figures.
func (s *Sheet) noteTable(t *board.Table) {
	s.note(len(t.Scored()) > 0, summary.Basis(t))
	s.note(len(t.Scored()) > 0, summary.WeakIntervals(t))
	s.note(summary.HasGap(t), "The gap is North minus South.")
	s.Notes = append(s.Notes, summary.BaselineNotes(t)...)
	s.note(t.IsSubset(), summary.Subset(t.Board, t.Filter, true))
	s.note(true, t.Board.Contradiction(t.Filter))
	s.note(someRow(t, (*board.Row).HasDerived), "† Derived from the narrower figures that were reported.")
	s.note(true, t.Figure.Metric.Caveat)
	s.note(len(t.Judges()) > 0, "These entries name different judges.")
	for _, row := range t.Unranked {
		s.note(row.Unranked != "", row.Entry.Name()+": "+row.Unranked)
	}
	var sources []string
	for _, row := range t.Reported {
		sources = append(sources, row.Entry.Sources()...)
	}
	s.note(len(sources) > 0, text.Sentence("Reported in: "+strings.Join(text.Distinct(sources), "; ")))
}
