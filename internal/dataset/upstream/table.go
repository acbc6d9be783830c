package upstream

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strconv"
	"strings"

	"cultureboard/internal/text"
)

// Row is one row of a table, with its place in the file.
type Row struct {
	path    string
	line    int
	columns map[string]int
	cells   []string
}

// Get is the trimmed cell in a column. The column must be one that Table was asked for.
func (r Row) Get(column string) string {
	at, asked := r.columns[column]
	if !asked {
		panic("upstream: Table was not asked for the column " + column)
	}
	return strings.TrimSpace(r.cells[at])
}

// Number is a cell that must hold a number from low to high.
func (r Row) Number(column string, low, high float64) (float64, error) {
	if number, err := strconv.ParseFloat(r.Get(column), 64); err == nil && number >= low && number <= high {
		return number, nil
	}
	return 0, r.Errorf(column, "%s is not a number from %g to %g", text.Quote(r.Get(column)), low, high)
}

// Place is the row's file and line.
func (r Row) Place() string { return place(r.path, r.line) }

// Errorf says what is wrong with one of the row's cells.
func (r Row) Errorf(column, format string, args ...any) error {
	return invalid(r.Place()+", column "+text.Quote(column), format, args...)
}

// Table reads a CSV file whose first row names at least the given columns, in any order and letter case.
func (f *Folder) Table(path string, columns ...string) ([]Row, error) {
	s, err := f.text(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(s))
	reader.FieldsPerRecord = -1
	header, err := reader.Read()
	if err != nil {
		return nil, unreadable(path, err)
	}
	headerLine, _ := reader.FieldPos(0)
	positions, err := locate(place(path, headerLine), header, columns)
	if err != nil {
		return nil, err
	}

	var rows []Row
	var lines []int
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			if len(rows) == 0 {
				return nil, invalid(path, "there are no rows under the header; the file is cut short")
			}
			return rows, f.checkLength(path, lines)
		}
		if err != nil {
			return nil, unreadable(path, err)
		}
		if strings.TrimSpace(strings.Join(cells, "")) == "" {
			continue
		}
		line, _ := reader.FieldPos(0)
		if len(cells) != len(header) {
			return nil, invalid(place(path, line), "the row has %s, but the header has %d; the file is cut short or was changed",
				text.Count(len(cells), "cell"), len(header))
		}
		rows, lines = append(rows, Row{path: path, line: line, columns: positions, cells: cells}), append(lines, line)
	}
}

func locate(where string, header, columns []string) (map[string]int, error) {
	found := map[string][]int{}
	for at, name := range header {
		found[text.Fold(name)] = append(found[text.Fold(name)], at)
	}
	positions := make(map[string]int, len(columns))
	var missing []string
	for _, column := range columns {
		switch at := found[text.Fold(column)]; len(at) {
		case 0:
			missing = append(missing, text.Quote(column))
		case 1:
			positions[column] = at[0]
		default:
			return nil, invalid(where, "the header has the column %s more than once", text.Quote(column))
		}
	}
	switch len(missing) {
	case 0:
		return positions, nil
	case len(columns):
		return nil, invalid(where, "expected a header of comma-separated columns (%s), but found %s",
			text.JoinSome(missing, 3), text.Quote(strings.Join(header, ",")))
	}
	return nil, invalid(where, "the header lacks %s", text.JoinSome(missing, 3))
}

func unreadable(path string, err error) error {
	if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
		return invalid(place(path, syntax.StartLine), "this is not valid CSV (%v); the file is cut short or was changed", syntax.Err)
	}
	return invalid(path, "the file is empty")
}
