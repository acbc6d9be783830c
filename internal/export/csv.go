// Package export writes what readers can take away: tables as CSV, LaTeX or Markdown, benchmark and results files, and
// citations. A table is written from the same rows as its page, so that the two cannot differ.
package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// WriteCSV writes structs as a table. Columns take their JSON names; a map becomes a column per key, "field.key";
// a nil pointer is a blank cell. A notice, if there is one, stands in a last column of every row.
func WriteCSV[Row any](w io.Writer, rows []Row, notice string) error {
	return WriteCSVFrom(w, rows, Source{Notice: notice})
}

// WriteCSVFrom is WriteCSV with last columns that say where the rows come from.
func WriteCSVFrom[Row any](w io.Writer, rows []Row, source Source) error {
	out, err := startCSV(w, source.around(columnsOf(reflect.TypeFor[Row](), reflect.ValueOf(rows))))
	if err != nil {
		return err
	}
	for _, row := range rows {
		if err := out.write(reflect.ValueOf(row)); err != nil {
			return err
		}
	}
	return out.flush()
}

// StreamCSV is WriteCSVFrom for rows that are too many to hold. The pattern's maps have the keys that become columns.
//
// Where the rows fail, the file ends inside a quotation, which no parser takes for a whole table.
func StreamCSV[Row any](w io.Writer, pattern Row, rows iter.Seq2[Row, error], source Source) error {
	out, err := startCSV(w, source.around(columnsOf(reflect.TypeFor[Row](), reflect.ValueOf([]Row{pattern}))))
	if err != nil {
		return err
	}
	for row, err := range rows {
		if err != nil {
			return errors.Join(err, out.breakOff())
		}
		if err := out.write(reflect.ValueOf(row)); err != nil {
			return err
		}
	}
	return out.flush()
}

type csvFile struct {
	to      io.Writer
	records *csv.Writer
	columns []column
	cells   []string
	hasRows bool
}

func startCSV(w io.Writer, columns []column) (*csvFile, error) {
	f := &csvFile{to: w, records: csv.NewWriter(w), columns: columns, cells: make([]string, len(columns))}
	return f, f.records.Write(lists.Map(columns, func(c column) string { return c.name }))
}

func (f *csvFile) write(row reflect.Value) error {
	for i, c := range f.columns {
		f.cells[i] = cell(c.value(row))
	}
	f.hasRows = true
	return f.records.Write(f.cells)
}

func (f *csvFile) flush() error {
	f.records.Flush()
	return f.records.Error()
}

// breakOff leaves a file without rows unsent, so that the error can be sent in its place.
func (f *csvFile) breakOff() error {
	if !f.hasRows {
		return nil
	}
	if err := f.flush(); err != nil {
		return err
	}
	_, err := io.WriteString(f.to, "\"This file is incomplete: the server failed while writing it. Download it again.\n")
	return err
}

type column struct {
	name   string
	isText bool
	value  func(row reflect.Value) reflect.Value
	// key is set on the column of one key of a map.
	key string
}

func constant(name, text string) column {
	value := reflect.ValueOf(text)
	return column{name: name, value: func(reflect.Value) reflect.Value { return value }}
}

func columnsOf(rowType reflect.Type, rows reflect.Value) []column {
	var columns []column
	for _, field := range reflect.VisibleFields(rowType) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		isText := field.Tag.Get("export") == "text"
		ofRow := func(row reflect.Value) reflect.Value { return row.FieldByIndex(field.Index) }
		if field.Type.Kind() != reflect.Map {
			columns = append(columns, column{name: name, isText: isText, value: ofRow})
			continue
		}
		keys := map[string]reflect.Value{}
		for _, row := range rows.Seq2() {
			for _, key := range ofRow(row).MapKeys() {
				keys[key.String()] = key
			}
		}
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			ofKey := func(row reflect.Value) reflect.Value { return ofRow(row).MapIndex(keys[key]) }
			columns = append(columns, column{name: name + "." + key, isText: isText, value: ofKey, key: key})
		}
	}
	return columns
}

func cell(value reflect.Value) string {
	value = reflect.Indirect(value)
	switch value.Kind() {
	case reflect.Invalid:
		return ""
	case reflect.String:
		return text.Defuse(value.String())
	case reflect.Float64:
		return strconv.FormatFloat(value.Float(), 'g', -1, 64)
	case reflect.Slice:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = fmt.Sprint(value.Index(i))
		}
		return text.Defuse(strings.Join(items, "|"))
	}
	if moment, ok := reflect.TypeAssert[time.Time](value); ok {
		return moment.Format(time.RFC3339)
	}
	return fmt.Sprint(value)
}
