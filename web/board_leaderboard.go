package web

import (
	"strings"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

func leaderboardPage(r *request, v *view.View) (reply, error) {
	t := v.Board.Table(v.Query, board.WideIntervals)
	heading := summary.Lead(t)
	if err := v.Narrow(t); err != nil {
		return reply{}, err
	}
	if row := t.Row(v.Link.Get(route.Entry)); row != nil {
		heading = summary.Standing(t, row)
	}
	return r.page(components.LeaderboardPage(v, t, t.BaselineRow(), heading, summary.Hardest(t)))
}

type leaderboardRow struct {
	entryColumns
	figureColumns
	Rank      *int     `json:"rank"`
	RankBest  *int     `json:"rank_best"`
	RankWorst *int     `json:"rank_worst"`
	North     *float64 `json:"north"`
	South     *float64 `json:"south"`
	Gap       *float64 `json:"gap"`
	GapLow    *float64 `json:"gap_low"`
	GapHigh   *float64 `json:"gap_high"`
	Coverage  *float64 `json:"coverage"`
	// Dimensions holds the figures of the metric that DimensionsMetric names.
	DimensionsMetric string             `json:"dimensions_metric,omitempty"`
	Dimensions       map[string]float64 `json:"dimensions"`
	Beside           map[string]float64 `json:"beside,omitempty"`
	LeastServed      string             `json:"least_served,omitempty"`
	Organisation     string             `json:"organisation,omitempty"`
	Judge            string             `json:"judge,omitempty"`
	Unranked         string             `json:"unranked,omitempty" export:"text"`
	Source           string             `json:"source,omitempty"`
	// Derived lists the reported row's fields that were worked out from narrower figures.
	Derived []string `json:"derived,omitempty"`
	// Verdict is the gap's.
	Verdict *board.Verdict `json:"verdict"`
}

func leaderboardTable(r *request, v *view.View, t *board.Table) (reply, error) {
	rows := lists.Map(t.Rows(), func(row *board.Row) leaderboardRow { return leaderboardRowOf(t, row) })
	baseline := baselineDocumentOf(t.Board.Baseline(t.Query))
	if r.isCSV() && baseline != nil {
		withBaseline := lists.Map(rows, func(row leaderboardRow) leaderboardRowWithBaseline {
			return leaderboardRowWithBaseline{row, baseline.Value, baseline.Gap}
		})
		return wholeTable(v, withBaseline).of(v.Figure).reply(r)
	}
	document := wholeTable(v, rows).of(v.Figure)
	document.Baseline = baseline
	return document.reply(r)
}

// leaderboardRowWithBaseline is for CSV, where a row of the baseline's own would be taken for a model's.
type leaderboardRowWithBaseline struct {
	leaderboardRow
	Baseline    *float64 `json:"baseline"`
	BaselineGap *float64 `json:"baseline_gap"`
}

// baselineDocument is what knowing nothing earns.
type baselineDocument struct {
	figureColumns
	North       *float64 `json:"north"`
	South       *float64 `json:"south"`
	Gap         *float64 `json:"gap"`
	GapLow      *float64 `json:"gap_low"`
	GapHigh     *float64 `json:"gap_high"`
	Description string   `json:"description"`
}

func baselineDocumentOf(baseline *board.Baseline) *baselineDocument {
	if baseline == nil {
		return nil
	}
	out := &baselineDocument{
		figureColumns: figureColumnsOf(baseline.All), Description: baseline.Description,
		North: valueOf(baseline.North), South: valueOf(baseline.South), Gap: valueOf(baseline.Gap),
	}
	out.GapLow, out.GapHigh = intervalOf(baseline.Gap)
	return out
}

func leaderboardRowOf(t *board.Table, row *board.Row) leaderboardRow {
	ranked := row.Rank > 0
	out := leaderboardRow{
		entryColumns: entryColumnsOf(row.Entry), figureColumns: figureColumnsOf(row.All),
		Rank: orNull(row.Rank, ranked), RankBest: orNull(row.RankBest, ranked), RankWorst: orNull(row.RankWorst, ranked),
		North: valueOf(row.North), South: valueOf(row.South), Gap: valueOf(row.Gap),
		Coverage: orNull(row.Coverage, !row.Entry.IsReported()), Dimensions: map[string]float64{},
		Organisation: row.Entry.Organisation, Judge: row.Entry.Judge, Unranked: row.Unranked,
		Source: strings.Join(row.Entry.Sources(), "; "), Verdict: verdictOf(row.Verdict),
	}
	out.GapLow, out.GapHigh = intervalOf(row.Gap)
	for i, figure := range t.Dimensions {
		out.DimensionsMetric = figure.Metric.ID
		if row.Dimensions[i].All.Exists {
			out.Dimensions[figure.Dimension] = row.Dimensions[i].All.Value
		}
	}
	out.Beside = besideOf(t, row.Beside.All)
	if row.LeastServed != nil {
		out.LeastServed = row.LeastServed.Code
	}
	fields := []string{"value", "north", "south", "gap"}
	for i, estimate := range []board.Estimate{row.All, row.North, row.South, row.Gap} {
		if estimate.Derived {
			out.Derived = append(out.Derived, fields[i])
		}
	}
	return out
}
