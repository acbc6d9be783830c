package export

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// Source is where a table comes from. A CSV file says it in the last columns of every row, since a comment or a second
// header would keep it from opening plainly.
type Source struct {
	// Notice marks made-up data.
	Notice string
	// TextsAt says where a restricted benchmark's data can be had. It takes the place of the fields tagged `export:"text"`.
	TextsAt string
	// Benchmark is "" for a table that is not one board's, and the rest is then left out.
	Benchmark, Version string
	Revision           int
	// Filters is what narrows the table, as an address has it.
	Filters string
	// Models names the entries that the table is about, by their ids.
	Models map[string]string
}

// maxModelsNamed keeps a cell that every row repeats from outgrowing the table.
const maxModelsNamed = 10

// around gives a file's columns from those of its rows. It adds none that the rows have.
func (s Source) around(columns []column) []column {
	has := func(name string) bool {
		return slices.ContainsFunc(columns, func(c column) bool { return c.name == name })
	}
	add := func(name, value string) {
		if !has(name) {
			columns = append(columns, constant(name, value))
		}
	}
	if s.TextsAt != "" {
		columns = lists.Filter(columns, func(c column) bool { return !c.isText })
		add("texts_at", s.TextsAt)
	}
	if s.Notice != "" {
		add("notice", s.Notice)
	}
	if s.Benchmark == "" {
		return columns
	}
	named := s.byModel(columns)
	columns = append(columns, named...)
	if !has("model") && len(named) == 0 && len(s.Models) > 0 {
		add("models", text.JoinSome(slices.Sorted(maps.Values(s.Models)), maxModelsNamed))
	}
	add("benchmark", s.Benchmark)
	add("version", s.Version)
	add("revision", strconv.Itoa(s.Revision))
	add("filters", s.Filters)
	return columns
}

// byModel repeats each column that is headed by an entry's id, such as "entries.k3x9", as "entries_by_model.Alder".
func (s Source) byModel(columns []column) (named []column) {
	for _, c := range columns {
		if name, isEntry := s.Models[c.key]; isEntry {
			c.name = strings.TrimSuffix(c.name, "."+c.key) + "_by_model." + name
			named = append(named, c)
		}
	}
	return named
}
