package export

import (
	"fmt"
	"slices"
	"strings"

	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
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
	// Letters is about how many fit on one line of the column on paper. With 0 its texts are never broken.
	Letters int
}

// Section is some rows under a title, which may be "".
type Section struct {
	Title string
	Rows  [][]string
}

// newSheet starts the table of a cited view. The caption's sentences follow the benchmark's title.
func newSheet(cited Citation, caption ...string) Sheet {
	b := cited.Board
	words := fmt.Sprintf("%s %s: %s.", Notice(b), b.Benchmark.Title, strings.Join(caption, ". "))
	return Sheet{Label: cited.Label(), Caption: strings.TrimSpace(words), Source: cited.Address}
}

// note adds a note where it applies and has words.
func (s *Sheet) note(applies bool, note string) {
	if applies && note != "" {
		s.Notes = append(s.Notes, note)
	}
}

// noteSource ends the notes with what is said of every table of a board, and leads up to the Source.
func (s *Sheet) noteSource(cited Citation) {
	b := cited.Board.Benchmark
	if b.Illustrative && len(b.Caveats) > 0 {
		s.Notes = append(s.Notes, b.Caveats[0])
	}
	s.Notes = append(s.Notes, fmt.Sprintf("From Cultureboard, version %s, revision %d:", b.Version, cited.Board.Revision.Number))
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

// layout makes a sheet's cells from rows of some kind.
type layout[Row any] struct {
	// rows is those of all sections.
	rows     []Row
	headings []Heading
	cells    []func(Row) string
}

func (l *layout[Row]) add(heading Heading, cell func(Row) string) {
	l.headings = append(l.headings, heading)
	l.cells = append(l.cells, cell)
}

// words adds a column of texts, which are broken after some letters.
func (l *layout[Row]) words(name string, letters int, cell func(Row) string) {
	l.add(Heading{Name: name, Letters: letters}, cell)
}

// figures adds a column of numbers, unless no row has one.
func (l *layout[Row]) figures(name string, cell func(Row) string) {
	if slices.ContainsFunc(l.rows, func(row Row) bool { return cell(row) != summary.Absent }) {
		l.add(Heading{Name: name, Numeric: true}, cell)
	}
}

// fill gives a sheet the columns, and a section with some of the rows if there are any.
func (l *layout[Row]) fill(sheet *Sheet, title string, rows []Row) {
	sheet.Columns = l.headings
	if len(rows) == 0 {
		return
	}
	cellsOf := func(row Row) []string {
		return lists.Map(l.cells, func(cell func(Row) string) string { return cell(row) })
	}
	sheet.Sections = append(sheet.Sections, Section{Title: title, Rows: lists.Map(rows, cellsOf)})
}

// fillByTitle gives a sheet a section for each title that the rows have, in the order in which the titles first come.
func (l *layout[Row]) fillByTitle(sheet *Sheet, titleOf func(Row) string) {
	sheet.Columns = l.headings
	var titles []string
	byTitle := map[string][]Row{}
	for _, row := range l.rows {
		title := titleOf(row)
		if byTitle[title] == nil {
			titles = append(titles, title)
		}
		byTitle[title] = append(byTitle[title], row)
	}
	for _, title := range titles {
		l.fill(sheet, title, byTitle[title])
	}
}
