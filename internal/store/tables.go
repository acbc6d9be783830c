package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"
)

// tables asks the database for its tables, so that none can be forgotten. Each comes after those it refers to.
// Those of goose and River are left out: migrating makes the first, and saved tasks refill the second.
// So is the secret, which must not travel with what was hashed with it.
func (s *Store) tables(ctx context.Context) ([]string, error) {
	query := `SELECT t.name AS child, COALESCE(k."table", '') AS parent
		FROM sqlite_schema t LEFT JOIN pragma_foreign_key_list(t.name) k WHERE t.type = 'table' ORDER BY 1`
	if s.postgres {
		query = `SELECT t.relname::text AS child, COALESCE(p.relname::text, '') AS parent
			FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace
			LEFT JOIN pg_constraint k ON k.conrelid = t.oid AND k.contype = 'f' LEFT JOIN pg_class p ON p.oid = k.confrelid
			WHERE t.relkind = 'r' AND n.nspname = current_schema() ORDER BY 1`
	}
	var links []struct{ Child, Parent string }
	if err := s.with(ctx).Raw(query).Scan(&links).Error; err != nil {
		return nil, err
	}
	var ordered []string
	seen := map[string]bool{"": true, "secrets": true}
	var visit func(table string)
	visit = func(table string) {
		owner, _, _ := strings.Cut(table, "_")
		if seen[table] || slices.Contains([]string{"goose", "river", "sqlite"}, owner) {
			return
		}
		seen[table] = true
		for _, link := range links {
			if link.Child == table {
				visit(link.Parent)
			}
		}
		ordered = append(ordered, table)
	}
	for _, link := range links {
		visit(link.Child)
	}
	return ordered, nil
}

// cellsFor gives each column a variable for a value or a null, of a type that means the same in both databases and in JSON.
func cellsFor(rows *sql.Rows) (names []string, cells []any, err error) {
	columns, err := rows.ColumnTypes()
	if err != nil {
		return nil, nil, err
	}
	for _, column := range columns {
		var cell any
		switch column.DatabaseTypeName() {
		case "TEXT":
			cell = new(*string)
		case "INTEGER", "BIGINT", "INT4", "INT8":
			cell = new(*int64)
		case "BOOLEAN", "BOOL":
			cell = new(*bool)
		case "BLOB", "BYTEA":
			cell = new(*[]byte)
		case "DATETIME", "TIMESTAMP", "TIMESTAMPTZ":
			cell = new(*time.Time)
		default:
			return nil, nil, fmt.Errorf("a backup cannot hold column %s, of type %s", column.Name(), column.DatabaseTypeName())
		}
		names = append(names, column.Name())
		cells = append(cells, cell)
	}
	return names, cells, nil
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
