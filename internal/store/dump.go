package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"
)

// ReadOnly runs work on a Store that sees one moment of the database, and holds up no writer.
func (s *Store) ReadOnly(ctx context.Context, work func(snapshot *Store) error) error {
	return s.Transaction(ctx, work, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
}

// Schema is the number of the last migration that the database has had.
func (s *Store) Schema(ctx context.Context) (schema int64, err error) {
	return scan[int64](s.table(ctx, "goose_db_version").Select("MAX(version_id)"))
}

func tableFile(table string) string { return table + ".jsonl" }

// Dump writes each table to a file of JSON arrays: the names of the columns, then the rows. It belongs inside ReadOnly.
func (s *Store) Dump(ctx context.Context, create func(name string) (io.Writer, error)) error {
	tables, err := s.tables(ctx)
	if err != nil {
		return err
	}
	for _, table := range tables {
		file, err := create(tableFile(table))
		if err == nil {
			err = s.dumpTable(ctx, table, json.NewEncoder(file))
		}
		if err == nil && table == savedTasks {
			err = s.dumpTasks(ctx, json.NewEncoder(file))
		}
		if err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	return nil
}

func (s *Store) dumpTable(ctx context.Context, table string, out *json.Encoder) (err error) {
	query := "SELECT * FROM " + quoted(table)
	if table == "analyses" {
		query += " LIMIT 0" // they are large, and can be worked out again
	}
	rows, err := s.with(ctx).Raw(query).Rows()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	names, cells, err := cellsFor(rows)
	if err != nil {
		return err
	}
	if err := out.Encode(names); err != nil {
		return err
	}
	for rows.Next() {
		if err := rows.Scan(cells...); err != nil {
			return err
		}
		for _, cell := range cells {
			normalise(cell)
		}
		if err := out.Encode(cells); err != nil {
			return err
		}
	}
	return rows.Err()
}

// normalise evens out the drivers: one gives no bytes as nil, which JSON would take for null, and one gives local times.
func normalise(cell any) {
	switch cell := cell.(type) {
	case **[]byte:
		if *cell != nil && **cell == nil {
			**cell = []byte{}
		}
	case **time.Time:
		if *cell != nil {
			**cell = (*cell).UTC()
		}
	}
}
