package study

import (
	"context"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const maxColumns = 1000

// table is a whole table in memory. A long one repeats most of its cells, so each column holds its distinct ones once.
type table struct {
	// Table has the header's line and the separator, and takes the problems. Its rows have been read.
	fileformat.Table
	ctx     context.Context
	columns []*column
	// lines has each row's.
	lines []int
	// held is about the memory taken so far, and maxHeld its limit.
	held, maxHeld int64
}

type column struct {
	// key is the header's headerKey.
	header, key string
	// distinct starts with the blank cell, and rows has each row's index in it. Rows past its end are blank.
	distinct []distinctCell
	rows     []uint32
	indexes  map[string]uint32
	// numbers is what numbersIn gives, once it is measured.
	numbers  *Range
	measured bool
}

type distinctCell struct {
	text string
	// line is the first that has it.
	line, count int
}

func newColumn(header string) *column {
	return &column{
		header: text.CollapseSpace(header), key: headerKey(header), distinct: []distinctCell{{}},
		indexes: map[string]uint32{"": 0},
	}
}

// index is a row's place in distinct. A nil column is blank throughout.
func (c *column) index(row int) int {
	if c == nil || row >= len(c.rows) {
		return 0
	}
	return int(c.rows[row])
}

func (c *column) cell(row int) string {
	if c == nil {
		return ""
	}
	return c.distinct[c.index(row)].text
}

// filled lists the distinct cells that hold something.
func (c *column) filled() []distinctCell {
	return lists.Filter(c.distinct, func(cell distinctCell) bool { return !isBlank(cell.text) })
}

// put sets a row's cell, and gives the memory that this takes.
func (c *column) put(row, line int, cell string) (held int64) {
	const perRow, perDistinct = 4, 80
	cell = strings.TrimSpace(cell)
	if cell == "" {
		return 0
	}
	index, seen := c.indexes[cell]
	if !seen {
		index, cell = uint32(len(c.distinct)), strings.Clone(cell) // the copy lets go of the row
		c.indexes[cell] = index
		c.distinct = append(c.distinct, distinctCell{text: cell, line: line})
		held = int64(perDistinct + len(cell))
	}
	c.distinct[index].count++
	added := max(0, row+1-len(c.rows))
	c.rows = append(c.rows, make([]uint32, added)...)
	c.rows[row] = index
	return held + int64(perRow*added)
}

// isBlank also knows the marks that R, databases and spreadsheets write where there is nothing.
func isBlank(cell string) bool {
	return cell == "" || record.IsBlankMark(cell)
}

// read takes in a whole file. Its header is the row that looks most like one; known names some that it may have.
func (t *table) read(format fileformat.Reader, content fileformat.Content, known []string) error {
	format.Table = t.readRows
	err := format.ReadAny(content, func(openings []fileformat.Opening) []string {
		return chooseHeader(openings, known)
	})
	if err == nil && len(t.lines) == 0 && t.Problems.Count == 0 {
		return fileformat.Stop(t.Problems, 0, "has no rows; it needs a header, and at least one row below that")
	}
	return err
}

func (t *table) readRows(rows *fileformat.Table) error {
	t.Line, t.Separator = rows.Line, rows.Separator
	if len(rows.Header) == 0 {
		return fileformat.Stop(t.Problems, 0,
			"has no header row: one that names two or more columns, among its first 50")
	}
	var places []int
	for at, header := range rows.Header {
		if strings.TrimSpace(header) == "" {
			continue
		}
		if err := t.addColumn(rows.Line, header); err != nil {
			return err
		}
		places = append(places, at)
	}
	return rows.EachRow(func(line int, cells []string) error {
		var holdsAny bool
		for i, at := range places {
			if at < len(cells) && strings.TrimSpace(cells[at]) != "" {
				t.held += t.columns[i].put(len(t.lines), line, cells[at])
				holdsAny = true
			}
		}
		if !holdsAny {
			return nil
		}
		return t.endRow(line)
	})
}

func (t *table) addColumn(line int, header string) error {
	if len(t.columns) == maxColumns {
		return fileformat.Stop(t.Problems, line, "has more than %s columns, which is the limit",
			text.Number(maxColumns))
	}
	if len(header) > maxTextLength {
		return fileformat.Stop(t.Problems, line, "the header %s is over %s bytes long",
			text.Quote(header), text.Number(maxTextLength))
	}
	t.columns = append(t.columns, newColumn(header))
	return nil
}

// endRow also counts what Read keeps for each row.
func (t *table) endRow(line int) error {
	const perRow = 40
	t.lines = append(t.lines, line)
	t.held += perRow
	if t.held > t.maxHeld {
		return fileformat.Stop(t.Problems, line, "the table comes to more than %s, which is the limit",
			text.Bytes(t.maxHeld))
	}
	return t.ctx.Err()
}

// headed lists the columns that have a header: exactly so, or else in another case or spacing.
func (t *table) headed(header string) []*column {
	exact := lists.Filter(t.columns, func(c *column) bool { return c.header == text.CollapseSpace(header) })
	if len(exact) > 0 {
		return exact
	}
	return lists.Filter(t.columns, func(c *column) bool { return text.Fold(c.header) == text.Fold(header) })
}

func (t *table) headers() []string {
	return lists.Map(t.columns, func(c *column) string { return c.header })
}

// value is a cell that reports its own problems, under the author's header.
func (t *table) value(c *column, line int, cell string) *record.Value {
	return t.Row(line, []string{c.header}, []string{cell}).Members()[0]
}

// unreported is value for a cell that is only being looked at.
func (t *table) unreported(cell string) *record.Value {
	quiet := t.Table
	quiet.Problems = &benchmark.Problems{}
	return quiet.Row(0, []string{"cell"}, []string{cell}).Members()[0]
}

// mapCells reads each distinct cell of a column once, on the first line that has it, and gives any row's result.
// A blank cell, and any cell of a nil column, is the zero value.
func mapCells[T any](t *table, c *column, read func(*record.Value) T) func(row int) T {
	results := make([]T, 1)
	if c != nil {
		results = make([]T, len(c.distinct))
		for i, cell := range c.distinct {
			if !isBlank(cell.text) {
				results[i] = read(t.value(c, cell.line, cell.text))
			} else if cell.text != "" {
				t.Problems.Warnf(cell.line, c.header, "%s was read as a blank cell", cell.text)
			}
		}
	}
	return func(row int) T { return results[c.index(row)] }
}

// label is a short text, and the form in which it is compared.
type label struct{ text, key string }

// labels reads a column of ids or names, of at most so many characters.
func (t *table) labels(c *column, maxLength int) func(row int) label {
	return mapCells(t, c, func(cell *record.Value) label {
		read := record.WholeID(cell.Label(maxLength))
		return label{read, text.Fold(read)}
	})
}

// blanks counts the rows in which a cell is needed and missing, to report them once.
type blanks struct{ line, count int }

func (b *blanks) add(line int) {
	if b.count == 0 {
		b.line = line
	}
	b.count++
}

func (t *table) report(b blanks, c *column) {
	switch {
	case b.count == 1:
		t.Problems.Addf(b.line, c.header, "is blank, but is needed in every row")
	case b.count > 1:
		t.Problems.Addf(b.line, c.header, "is blank here and in %s, but is needed in every row",
			text.Count(b.count-1, "later row"))
	}
}
