package intake

import (
	"slices"
	"strings"

	"cultureboard/internal/intake/fileformat"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// These NameKeys are no part of the format, but say whose results a record is. Pooling two models would score neither.
// The doubtful ones may as well name a judge or a setting.
var (
	modelFields = strings.Fields(`model modelname modelid variant checkpoint t2imodel t2vmodel imagemodel videomodel
		modell modèle modelo`)
	doubtfulModelFields = strings.Fields(`system systemname generator llm languagemodel engine`)
)

const variantField = "variant"

func isModelField(name string) bool {
	key := text.NameKey(name)
	return slices.Contains(modelFields, key) || slices.Contains(doubtfulModelFields, key)
}

// modelColumns finds those fields among a table's spare columns.
func modelColumns(header, spare []string) []column {
	var columns []column
	for at, name := range header {
		name = text.CollapseSpace(name)
		if isModelField(name) && slices.Contains(spare, name) {
			found := column{at: at}
			found.Name = name
			columns = append(columns, found)
		}
	}
	return columns
}

// readJSONRecord is readRecord for a record whose model has not been checked in a table's rows.
func (r *resultsReader) readJSONRecord(rec *record.Value) error {
	fields := lists.Filter(rec.Members(), func(m *record.Value) bool {
		return m.Raw() != "" && isModelField(m.Key().Raw())
	})
	if variant := rec.Peek(variantField); variant.Raw() == "" {
		fields = append(fields, variant)
	}
	for _, field := range fields {
		if err := r.checkOneModel(text.CollapseSpace(field.Key().Raw()), field.Raw(), rec.Line()); err != nil {
			return err
		}
	}
	return r.readRecord(rec)
}

// checkOneModel stops at the second name in such a field, or warns where that need not be a second model.
func (r *resultsReader) checkOneModel(field, name string, line int) error {
	const cure = "send a file for each, or add the whole table as a study, at /studies/new or with `cultureboard study`"
	isBlank := func(name string) bool { return name == "" || record.IsBlankMark(name) }
	key, name := text.NameKey(field), strings.TrimSpace(name)
	first, seen := r.models[key]
	if !seen || isBlank(first.text) && !isBlank(name) {
		r.models[key] = sharedCell{field, strings.Clone(name), line}
	}
	oneIsBlank := isBlank(name) != isBlank(first.text)
	switch {
	case !seen, name == first.text, oneIsBlank && key != variantField:
	case !oneIsBlank && (isBlank(name) || text.NameKey(name) == text.NameKey(first.text)):
	case oneIsBlank, slices.Contains(doubtfulModelFields, key):
		r.problems.Warnf(line, field,
			"is %s, but line %d has %s, and all are scored as one model; if they are two, "+cure,
			text.Quote(name), first.line, text.Quote(first.text))
	default:
		r.problems.Addf(line, field, "is %s, but line %d has %s, and an entry is one model's results; "+cure+
			"; if it means something else, rename it", text.Quote(name), first.line, text.Quote(first.text))
		return fileformat.ErrStop
	}
	return nil
}
