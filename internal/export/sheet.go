package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Sheet is a table of formatted figures, for a paper or a README. All of its texts are plain.
type Sheet struct {
	// Label names the table in a document's source.
	Label    string
	Caption  string
	Columns  []Heading
	Sections []Section
	Notes    []string
	// Source is a permanent link to these figures.
	Source string
}

// Heading is the top of a column.
type Heading struct {
	Name    string
	Numeric bool
}

// Section is some rows under a title, which may be "".
type Section struct {
	Title string
	Rows  [][]string
}

// header gives the columns' names, and a format's own mark for each column's alignment.
func (s Sheet) header(left, right string) (names, alignments []string) {
	for _, column := range s.Columns {
		alignment := left
		if column.Numeric {
			alignment = right
		}
		names = append(names, column.Name)
		alignments = append(alignments, alignment)
	}
	return names, alignments
}

func joinEscaped(texts []string, escape func(string) string, separator string) string {
	return strings.Join(lists.Map(texts, escape), separator)
}

type sheetColumn struct {
	Heading
	cell func(*board.Row) string
}

// Leaderboard sets a table as its page rounds it. The dimensions are left out, since they do not fit on paper.
func Leaderboard(t *board.Table, cited Citation) Sheet {
	b := t.Board.Benchmark
	caption := fmt.Sprintf("%s %s: %s. %s.", Notice(t.Board), b.Title, summary.Caption(t), summary.Direction(t.Figure.Better))
	sheet := Sheet{Label: cited.Label(), Caption: strings.TrimSpace(caption), Notes: leaderboardNotes(t), Source: cited.Address}
	columns := leaderboardColumns(t)
	for _, column := range columns {
		sheet.Columns = append(sheet.Columns, column.Heading)
	}
	addSection := func(title string, rows []*board.Row) {
		section := Section{Title: title}
		for _, row := range rows {
			cells := make([]string, len(columns))
			for c, column := range columns {
				cells[c] = column.cell(row)
			}
			section.Rows = append(section.Rows, cells)
		}
		if len(rows) > 0 {
			sheet.Sections = append(sheet.Sections, section)
		}
	}
	addSection("", t.Ranked)
	addSection("Not ranked", t.Unranked)
	addSection("Reported in papers", t.Reported)
	return sheet
}

// leaderboardColumns leaves out those in which no row has a figure.
func leaderboardColumns(t *board.Table) []sheetColumn {
	var columns []sheetColumn
	add := func(name string, cell func(*board.Row) string) {
		if slices.ContainsFunc(t.Rows(), func(row *board.Row) bool { return cell(row) != summary.Absent }) {
			columns = append(columns, sheetColumn{Heading{name, true}, cell})
		}
	}
	unit := t.Figure.Metric.Unit
	add("Rank", rankOf)
	columns = append(columns, sheetColumn{Heading{Name: "Model"}, func(row *board.Row) string { return row.Entry.Name() }})
	add(t.Figure.Metric.Title, func(row *board.Row) string { return marked(summary.WithInterval(unit, row.All), row.All) })
	if t.Beside != nil {
		add(t.Beside.Metric.Title, func(row *board.Row) string { return summary.Value(t.Beside.Metric.Unit, row.Beside.All) })
	}
	if t.ShowsGroups() {
		add("North", func(row *board.Row) string { return marked(summary.Value(unit, row.North), row.North) })
		add("South", func(row *board.Row) string { return marked(summary.Value(unit, row.South), row.South) })
	}
	add("Gap", func(row *board.Row) string {
		return marked(withRange(summary.Difference(unit, row.Gap), summary.Interval(unit, row.Gap)), row.Gap)
	})
	return columns
}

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

func leaderboardNotes(t *board.Table) []string {
	some := func(has func(*board.Row) bool) bool { return slices.ContainsFunc(t.Rows(), has) }
	b := t.Board.Benchmark
	var notes, sources []string
	add := func(applies bool, note string) {
		if applies && note != "" {
			notes = append(notes, note)
		}
	}
	add(some(func(row *board.Row) bool { return row.All.HasInterval }),
		"In brackets are 95% intervals, which cover the choice of prompts and not of raters or judge, and the ranks that an entry could hold.")
	add(len(t.Scored()) > 0, summary.Basis(t))
	add(len(t.Scored()) > 0, summary.WeakIntervals(t))
	add(some(func(row *board.Row) bool { return row.Gap.Exists }), "The gap is North minus South.")
	notes = append(notes, summary.BaselineNotes(t)...)
	add(t.IsSubset(), summary.Subset(t.Board, t.Filter, true))
	contradiction := t.Board.Contradiction(t.Filter)
	add(contradiction != "", contradiction)
	add(some((*board.Row).HasDerived), "† Derived from the narrower figures that were reported.")
	add(t.Figure.Metric.Caveat != "", t.Figure.Metric.Caveat)
	add(len(t.Judges()) > 0, "These entries name different judges.")
	if b.Illustrative && len(b.Caveats) > 0 {
		notes = append(notes, b.Caveats[0])
	}
	for _, row := range t.Unranked {
		add(row.Unranked != "", row.Entry.Name()+": "+row.Unranked)
	}
	for _, row := range t.Reported {
		sources = append(sources, row.Entry.Sources()...)
	}
	add(len(sources) > 0, text.Sentence("Reported in: "+strings.Join(text.Distinct(sources), "; ")))
	return append(notes, fmt.Sprintf("From Cultureboard, version %s, revision %d:", b.Version, t.Board.Revision.Number))
}
