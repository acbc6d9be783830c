package ratings

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const scoresPrefix = "scores."

// remarks is what a rating holds beside its scores and its rater.
var remarks = []string{"tags", "words", "comment"}

func (m *ratings) Columns() []method.Column {
	columns := []method.Column{{Name: "rater", Need: method.Optional}}
	for _, name := range m.columns {
		columns = append(columns, method.Column{Name: name, Need: method.Expected})
	}
	for _, name := range remarks {
		columns = append(columns, method.Column{Name: name, Need: method.Optional})
	}
	return columns
}

// columnOf is a dimension's id, with a prefix where that alone would name another column, as "text" does.
func columnOf(dimension benchmark.Dimension) string {
	id := text.Fold(dimension.ID)
	if id == "rater" || slices.Contains(remarks, id) ||
		strings.HasPrefix(id, scoresPrefix) || strings.HasPrefix(id, method.ExternalPrefix) ||
		slices.ContainsFunc(method.SampleColumns(), func(shared method.Column) bool { return shared.Name == id }) {
		return scoresPrefix + dimension.ID
	}
	return dimension.ID
}

// FromRows takes each row as a rating, unless it holds no more than a rater's name, as a sheet's unused rows do.
func (m *ratings) FromRows(rows []*record.Value, record *record.Value) {
	all := record.PutList("ratings", rows[0].Field(m.columns[0]))
	for _, row := range rows {
		// A cell that holds an empty list, such as [], says nothing.
		filled := func(column string) bool {
			if column == "tags" || column == "words" {
				return len(row.Field(column).AsNames(countedTags).Items()) > 0
			}
			return row.Field(column).Present()
		}
		if !slices.ContainsFunc(m.columns, filled) && !slices.ContainsFunc(remarks, filled) {
			continue
		}
		rating := all.PutObject("", row.Field(m.columns[0]))
		rating.Put("rater", row.Field("rater").AsID())
		scores := rating.PutObject("scores", row.Field(m.columns[0]))
		for i, dimension := range m.Benchmark.Dimensions {
			scores.Put(dimension.ID, row.Field(m.columns[i]))
		}
		for _, name := range remarks {
			rating.Put(name, row.Field(name))
		}
	}
}

func (m *ratings) BlankRows(*benchmark.Prompt) []map[string]string { return []map[string]string{{}} }

func (m *ratings) BlankEvidence(*benchmark.Prompt) any {
	type blankRating struct {
		Rater  string              `json:"rater"`
		Scores map[string]*float64 `json:"scores"`
	}
	blank := blankRating{Scores: map[string]*float64{}}
	for _, dimension := range m.Benchmark.Dimensions {
		blank.Scores[dimension.ID] = nil
	}
	return map[string][]blankRating{"ratings": {blank}}
}
