package intake

import (
	"slices"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// modelFields are no part of the format, but say whose results a record is. Pooling two models would score neither.
var modelFields = []string{"model", "model_name", "model_id", "variant"}

// modelColumns finds those fields among a table's spare columns.
func modelColumns(header, spare []string) []column {
	var columns []column
	for at, name := range header {
		name = text.CollapseSpace(name)
		isNamed := func(field string) bool { return text.NameKey(field) == text.NameKey(name) }
		if slices.ContainsFunc(modelFields, isNamed) && slices.Contains(spare, name) {
			found := column{at: at}
			found.Name = name
			columns = append(columns, found)
		}
	}
	return columns
}

// checkOneModel stops at the second name in such a field.
func (r *resultsReader) checkOneModel(field, name string, line int) error {
	name = strings.TrimSpace(name)
	first, seen := r.models[field]
	switch {
	case name == "" || name == first.text || record.IsBlankMark(name):
	case !seen:
		r.models[field] = sharedCell{field, strings.Clone(name), line}
	case text.NameKey(name) != text.NameKey(first.text):
		r.problems.Addf(line, field, "is %s, but line %d has %s, and an entry is one model's results; send a file for each, "+
			"or add the whole table as a study, at /studies/new or with `cultureboard study`",
			text.Quote(name), first.line, text.Quote(first.text))
		return fileformat.ErrStop
	}
	return nil
}
