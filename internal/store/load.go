package store

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// load replaces every table's rows with those that Dump wrote at the same schema. It belongs inside a transaction.
func (s *Store) load(ctx context.Context, dump fs.FS) error {
	tables, err := s.tables(ctx)
	if err != nil {
		return err
	}
	for _, table := range slices.Backward(tables) {
		if err := s.exec(ctx, "DELETE FROM "+quoted(table)); err != nil {
			return err
		}
	}
	for _, table := range tables {
		file, err := dump.Open(tableFile(table))
		if err == nil {
			err = errors.Join(s.loadTable(ctx, table, json.NewDecoder(file)), file.Close())
		}
		if err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	return nil
}

func (s *Store) loadTable(ctx context.Context, table string, in *json.Decoder) error {
	var names []string
	if err := in.Decode(&names); err != nil {
		return err
	}
	for i, name := range names {
		names[i] = quoted(name)
	}
	columns := strings.Join(names, ", ")
	// Without the "t.", SQLite would take a name that is no column for a string.
	noRows, err := s.with(ctx).Raw("SELECT t." + strings.Join(names, ", t.") + " FROM " + quoted(table) + " t LIMIT 0").Rows()
	if err != nil {
		return err
	}
	_, cells, err := cellsFor(noRows)
	if err := errors.Join(err, noRows.Close()); err != nil {
		return err
	}
	for {
		values, err := readBatch(in, cells, s.batchSize())
		if err != nil || len(values) == 0 {
			return err
		}
		// Not through GORM, which takes bytes after a bracket for a list.
		statement := "INSERT INTO " + quoted(table) + " (" + columns + ") VALUES " + s.placeholders(len(values), len(cells))
		if _, err := s.db.Statement.ConnPool.ExecContext(ctx, statement, values...); err != nil {
			return err
		}
	}
}

// readBatch gives the values of some rows, end to end, and none once the file has ended.
func readBatch(in *json.Decoder, cells []any, maxRows int) (values []any, err error) {
	const maxBytes = 8 << 20
	for start := in.InputOffset(); len(values) < maxRows*len(cells) && in.InputOffset()-start < maxBytes; {
		var row []json.RawMessage
		if err := in.Decode(&row); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(row) != len(cells) {
			return nil, fmt.Errorf("a row has %d values for %d columns", len(row), len(cells))
		}
		for i, cell := range cells {
			if err := json.Unmarshal(row[i], cell); err != nil {
				return nil, err
			}
			value, err := driver.DefaultParameterConverter.ConvertValue(cell)
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
	}
	return values, nil
}

func (s *Store) placeholders(values, perRow int) string {
	marks := slices.Repeat([]string{"?"}, values)
	if s.postgres {
		for i := range marks {
			marks[i] = "$" + strconv.Itoa(i+1)
		}
	}
	var rows []string
	for row := range slices.Chunk(marks, perRow) {
		rows = append(rows, "("+strings.Join(row, ",")+")")
	}
	return strings.Join(rows, ",")
}
