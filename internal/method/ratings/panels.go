package ratings

import (
	"fmt"
	"slices"
	"strconv"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
)

func (m *ratings) Chances(prompt *benchmark.Prompt) []method.Chance {
	return []method.Chance{{Kind: tagged, Dimension: benchmark.All}, {Kind: flagged, Dimension: benchmark.All, Within: prompt.Text}}
}

// Panels numbers the raters within the sample, so that no page shows an id that a submitter gave them.
func (m *ratings) Panels(_ *benchmark.Prompt, sample benchmark.Sample, _ []benchmark.Finding) ([]method.Panel, error) {
	evidence, err := benchmark.EvidenceOf[Evidence](sample)
	if err != nil || len(evidence.Ratings) == 0 {
		return []method.Panel{{Title: "Ratings", Summary: "Nobody rated this sample."}}, err
	}
	scores := method.Panel{Title: "Ratings", Columns: []string{"Rater"}, Summary: "Each rating counts once in its country's figure."}
	for _, dimension := range m.Benchmark.Dimensions {
		// The word joiner keeps the range on one line.
		scores.Columns = append(scores.Columns, fmt.Sprintf("%s (%g–\u2060%g)", dimension.Name(), dimension.Range()[0], dimension.Range()[1]))
	}
	remarks := method.Panel{Title: "What the raters said", Columns: []string{"Rater", "Remark"}}
	for i, rating := range evidence.Ratings {
		rater := method.Item{Text: strconv.Itoa(i + 1)}
		row := []method.Item{rater}
		for _, dimension := range m.Benchmark.Dimensions {
			cell := method.Item{Note: "not rated"}
			if score, ok := rating.Scores[dimension.ID]; ok {
				cell = method.Item{Text: fmt.Sprintf("%g", score)}
			}
			row = append(row, cell)
		}
		scores.Rows = append(scores.Rows, row)
		for _, f := range rating.faults() {
			remarks.Rows = append(remarks.Rows, []method.Item{rater, {Text: f.Text, Kind: f.Kind, Dimension: f.Dimension}})
		}
		if rating.Comment != "" {
			remarks.Rows = append(remarks.Rows, []method.Item{rater, {Text: rating.Comment, Comment: true}})
		}
	}
	if len(remarks.Rows) == 0 {
		return []method.Panel{scores}, nil
	}
	// Tags may have been worked out from the scores, so only a comment is surely a rater's own words.
	if !slices.ContainsFunc(evidence.Ratings, func(rating Rating) bool { return rating.Comment != "" }) {
		remarks.Title = "What the ratings record"
	}
	return []method.Panel{scores, remarks}, nil
}
