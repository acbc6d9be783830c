//go:build linux

package main

import (
	"cmp"
	"fmt"
	"log"
	"slices"
	"strings"

	"cultureboard/internal/lists"
)

// table has a row per budget and a column per database.
type table struct {
	columns []string
	rows    []*row
	// missed lists the work of each figure that misses its budget.
	missed []string
	// instead, if it is set, is told of each figure, which is then not recorded.
	instead func(work, budget string)
}

type row struct {
	work, budget string
	// figures is by column.
	figures map[string]string
}

func (t *table) latestColumn() string { return t.columns[len(t.columns)-1] }

// add records a figure for the latest column. It must follow the figure's work at once, since that is where its profile ends.
func (t *table) add(work, budget string, holds bool, format string, args ...any) {
	if t.instead != nil {
		t.instead(work, budget)
		return
	}
	figure := fmt.Sprintf(format, args...)
	if !holds {
		figure = "**missed**: " + figure
		t.missed = append(t.missed, work)
	}
	log.Printf("%s, %s: %s", t.latestColumn(), work, figure)
	at := slices.IndexFunc(t.rows, func(r *row) bool { return r.work == work })
	if at < 0 {
		at = len(t.rows)
		t.rows = append(t.rows, &row{work, budget, map[string]string{}})
	}
	t.rows[at].figures[t.latestColumn()] = figure
}

func (t *table) markdown() string {
	header := append([]string{"Work", "Budget"}, t.columns...)
	lines := [][]string{header, slices.Repeat([]string{"---"}, len(header))}
	for _, r := range t.rows {
		figures := lists.Map(t.columns, func(column string) string { return cmp.Or(r.figures[column], "not measured") })
		lines = append(lines, append([]string{r.work, r.budget}, figures...))
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("| " + strings.Join(line, " | ") + " |\n")
	}
	return text.String()
}
