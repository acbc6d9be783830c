//go:build linux

package main

import (
	"fmt"
	"log"
	"slices"
	"strings"
)

// table has a row per budget and a column per database.
type table struct {
	columns []string
	rows    [][]string
	missed  int
}

func (t *table) latestColumn() string { return t.columns[len(t.columns)-1] }

// add records a figure for the latest column.
func (t *table) add(work, budget string, holds bool, format string, args ...any) {
	figure := fmt.Sprintf(format, args...)
	if !holds {
		figure = "**missed**: " + figure
		t.missed++
	}
	log.Printf("%s, %s: %s", t.latestColumn(), work, figure)
	at := slices.IndexFunc(t.rows, func(row []string) bool { return row[0] == work })
	if at < 0 {
		at = len(t.rows)
		t.rows = append(t.rows, []string{work, budget})
	}
	t.rows[at] = append(t.rows[at], figure)
}

func (t *table) markdown() string {
	header := append([]string{"Work", "Budget"}, t.columns...)
	var text strings.Builder
	for _, row := range slices.Concat([][]string{header, slices.Repeat([]string{"---"}, len(header))}, t.rows) {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return text.String()
}
