// Package export writes what readers can take away: tables as CSV, LaTeX or Markdown, benchmark and results files, and
// citations. A table is written from the same rows as its page, so that the two cannot differ.
package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"cultureboard/internal/text"
)

// WriteCSV writes structs as a table. Columns take their JSON names; a map becomes a column per key, "field.key";
// a nil pointer is a blank cell. A notice, if there is one, stands in a last column of every row.
func WriteCSV[Row any](w io.Writer, rows []Row, notice string) error {
	return writeCSV(w, rows, columnsOf(reflect.TypeFor[Row](), reflect.ValueOf(rows)), notice)
}

// WriteRestrictedCSV is WriteCSV without the fields that are tagged `export:"text"`. A column says where those can be had.
func WriteRestrictedCSV[Row any](w io.Writer, rows []Row, notice, textsAt string) error {
	columns := slices.DeleteFunc(columnsOf(reflect.TypeFor[Row](), reflect.ValueOf(rows)), func(c column) bool { return c.isText })
	return writeCSV(w, rows, append(columns, constant("texts_at", textsAt)), notice)
}

func writeCSV[Row any](w io.Writer, rows []Row, columns []column, notice string) error {
	if notice != "" {
		columns = append(columns, constant("notice", notice))
	}
	out, cells := csv.NewWriter(w), make([]string, len(columns))
	for i, c := range columns {
		cells[i] = c.name
	}
	if err := out.Write(cells); err != nil {
		return err
	}
	for _, row := range rows {
		for i, c := range columns {
			cells[i] = cell(c.value(reflect.ValueOf(row)))
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

type column struct {
	name   string
	isText bool
	value  func(row reflect.Value) reflect.Value
}

func constant(name, text string) column {
	return column{name: name, value: func(reflect.Value) reflect.Value { return reflect.ValueOf(text) }}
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
			columns = append(columns, column{name, isText, ofRow})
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
			columns = append(columns, column{name + "." + key, isText, ofKey})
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
