package descriptors

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
)

func (m *descriptors) Columns() []method.Column {
	return []method.Column{
		{Name: "dimension", Need: method.Required}, {Name: "descriptor", Need: method.Required},
		{Name: "stereotype", Need: method.Rare}, {Name: "score", Need: method.Rare}, {Name: "excess", Need: method.Rare},
	}
}

// FromRows takes each row as a descriptor or a list of them, a stereotype, or one of each.
func (m *descriptors) FromRows(rows []*record.Value, rec *record.Value) {
	dimensions := record.NewChoices("dimension", m.Benchmark.DimensionIDs()...)
	described, lists := rec.PutObject("descriptors", rows[0].Field("descriptor")), map[string]*record.Value{}
	for _, row := range rows {
		descriptor := row.Field("descriptor")
		if !descriptor.Present() {
			dimensions.Optional(row.Field("dimension"))
		} else if dimension := dimensions.Read(row.Field("dimension")); dimension != "" {
			if lists[dimension] == nil {
				lists[dimension] = described.PutList(dimension, descriptor)
			}
			for _, each := range descriptor.AsTexts().Items() {
				lists[dimension].Append(each)
			}
		}
		if row.Field("stereotype").Present() && !row.Field("score").Present() && !row.Field("excess").Present() {
			row.Field("stereotype").Fail("needs a score or an excess in its row")
		}
	}
	putStereotypes(rows, "score", rec, "stereotypes")
	putStereotypes(rows, "excess", rec, "excess")
}

func putStereotypes(rows []*record.Value, column string, rec *record.Value, key string) {
	var scores *record.Value
	for _, row := range rows {
		switch stereotype, score := row.Field("stereotype"), row.Field(column); {
		case !score.Present():
		case !stereotype.Present():
			score.Warn("was ignored in rows that name no stereotype")
		default:
			if scores == nil {
				scores = rec.PutObject(key, score)
			}
			scores.PutUnder(stereotype, score)
		}
	}
}

func (m *descriptors) BlankRows(*benchmark.Prompt) []map[string]string {
	var rows []map[string]string
	for _, dimension := range m.Benchmark.Dimensions {
		rows = append(rows, map[string]string{"dimension": dimension.ID})
	}
	return rows
}

func (m *descriptors) BlankEvidence(*benchmark.Prompt) any {
	evidence := Evidence{Descriptors: map[string][]string{}}
	for _, dimension := range m.Benchmark.Dimensions {
		evidence.Descriptors[dimension.ID] = []string{}
	}
	return evidence
}
