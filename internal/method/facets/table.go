package facets

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
)

func (m *facets) Columns() []method.Column {
	return []method.Column{{Name: "facet", Need: method.Required}}
}

// FromRows takes each row as a mention, or a list of them.
func (m *facets) FromRows(rows []*record.Value, record *record.Value) {
	mentions := record.PutList("facets", rows[0].Field("facet"))
	for _, row := range rows {
		for _, facet := range row.Field("facet").AsNames(m.facets).Items() {
			mentions.Append(facet)
		}
	}
}

// BlankRows names no facet, since a row that did would be a mention.
func (m *facets) BlankRows(*benchmark.Prompt) []map[string]string { return []map[string]string{{}} }

func (m *facets) BlankEvidence(*benchmark.Prompt) any { return Evidence{Facets: []string{}} }
