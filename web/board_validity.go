package web

import (
	"cmp"
	"context"
	"errors"
	"time"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/view"
)

// validity is nil while the analysis is still being worked out. A small board's is quick enough to wait for.
func (r *request) validity(v *view.View) (*validity.Analysis, error) {
	waiting, cancel := context.WithTimeout(r.ctx, 3*time.Second)
	defer cancel()
	resume := r.releasePermit()
	defer resume()
	analysis, err := r.snapshot.Validity(waiting, v.Board)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, nil
	}
	return analysis, err
}

func validityPage(r *request, v *view.View) (reply, error) {
	analysis, err := r.validity(v)
	if err != nil {
		return reply{}, err
	}
	t := v.Board.Glance().Table
	page, err := r.page(components.ValidityPage(v, analysis, v.ShownEntries(t.WithRows(t.Scored()...))))
	page.pending = analysis == nil
	return page, err
}

// validityRow is one figure of any of the page's analyses. A column that says nothing of it is left out.
type validityRow struct {
	Analysis string `json:"analysis"`
	// Yardstick says whether Metric is ours, an external one, or people's judgement.
	Yardstick  string   `json:"yardstick,omitempty"`
	Metric     string   `json:"metric,omitempty"`
	Dimension  string   `json:"dimension,omitempty"`
	Scope      string   `json:"scope"`
	Entry      string   `json:"entry,omitempty"`
	Name       string   `json:"name,omitempty"`
	OtherEntry string   `json:"other_entry,omitempty"`
	OtherName  string   `json:"other_name,omitempty"`
	N          *int     `json:"n,omitempty"`
	Rank       *int     `json:"rank,omitempty"`
	Distance   *float64 `json:"distance,omitempty"`
	figureColumns
	// These say which judge or question gave which answer, how often, and how often that was the expected one.
	Judge      string `json:"judge,omitempty"`
	Question   string `json:"question,omitempty" export:"text"`
	Answer     string `json:"answer,omitempty"`
	Count      *int   `json:"count,omitempty"`
	AsExpected *int   `json:"as_expected,omitempty"`
	Warning    string `json:"warning,omitempty"`
}

func validityTable(r *request, v *view.View) (reply, error) {
	analysis, err := r.validity(v)
	if err != nil {
		return reply{}, err
	}
	if analysis == nil {
		// A client that reads tables would take a 202's body for one.
		return reply{}, &benchmark.Error{
			Code: benchmark.Unavailable, RetryAfter: 5 * time.Second,
			Message: "this is being worked out from all the samples; try again in a few seconds",
		}
	}
	return wholeTable(v, validityRows(v.Board, analysis)).reply(r)
}

func validityRows(b *board.Board, analysis *validity.Analysis) []validityRow {
	var rows []validityRow
	add := func(analysis string, by validity.Yardstick, figure board.Estimate, row validityRow) {
		row.Analysis = analysis
		row.Scope = cmp.Or(row.Scope, benchmark.All)
		row.figureColumns = figureColumnsOf(figure)
		row.Yardstick = string(by.Kind)
		row.Metric = cmp.Or(by.Key.Metric, by.External)
		row.Dimension = cmp.Or(by.Key.Dimension, row.Dimension)
		if row.Entry != "" {
			row.Name = b.Entry(row.Entry).Name()
		}
		rows = append(rows, row)
	}
	for _, c := range analysis.Correlations {
		add("spearman", c.Yardstick, c.Spearman, validityRow{Scope: c.Scope, N: &c.Samples})
		add("kendall", c.Yardstick, c.Kendall, validityRow{Scope: c.Scope, N: &c.Samples})
	}
	for _, order := range analysis.Orders {
		for _, place := range order.Places {
			add("order", order.Yardstick, board.Point(place.Value), validityRow{Entry: place.Entry, Rank: &place.Rank})
		}
	}
	for _, a := range analysis.Agreements {
		add("alpha", validity.Yardstick{Kind: validity.People}, a.Alpha, validityRow{Dimension: a.Dimension, Scope: a.Scope, N: &a.Samples})
	}
	for shared := range analysis.Errors.Pairs() {
		add("shared_errors", validity.Yardstick{}, shared.Pearson,
			validityRow{Entry: shared.A, OtherEntry: shared.B, OtherName: b.Entry(shared.B).Name(), N: &shared.Cells})
	}
	headline := validity.Yardstick{Kind: validity.Ours, Key: b.DefaultFigure("").Key()}
	for _, d := range analysis.Distances {
		add("distance", headline, d.Pearson, validityRow{Entry: d.Entry, N: new(len(d.Points))})
		for _, point := range d.Points {
			add("distance_point", headline, board.Point(point.Value),
				validityRow{Entry: d.Entry, Scope: point.Country, Distance: &point.Distance})
		}
	}
	for _, found := range analysis.OneSided {
		row := validityRow{
			Entry: found.Entry, Judge: found.Judge, Dimension: found.Dimension, Answer: found.Answer,
			N: &found.Answers, Count: &found.Count, AsExpected: &found.AsExpected, Warning: summary.OneSided(b, found),
		}
		if !b.Benchmark.Restricted {
			row.Question = found.Question
		}
		name := "one_sided_judge"
		if found.IsQuestion() {
			name = "one_sided_question"
		}
		add(name, validity.Yardstick{}, board.Point(found.Share()), row)
	}
	return rows
}
