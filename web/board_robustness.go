package web

import (
	"context"
	"errors"
	"math"
	"strconv"
	"time"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/view"
)

// checks waits only so long for the thresholds, which may still be being worked out.
func (r *request) checks(t *board.Table, patience time.Duration) (board.Checks, error) {
	checks := t.Checks()
	waiting, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	resume := r.releasePermit()
	moved, err := r.snapshot.Moved(waiting, t.Board, t.Figure)
	resume()
	if errors.Is(err, context.DeadlineExceeded) {
		checks.SweepPending = true
		return checks, nil
	}
	if len(moved) > 0 {
		checks.Sweep = t.Board.Sweep(t.Query, moved)
	}
	return checks, err
}

// A small board's thresholds take a moment, and are worth waiting for even on a busy machine. A large board's page waits
// only as long as it takes to read those that are stored.
const (
	smallBoardSamples   = 5000
	longWait, shortWait = 3 * time.Second, 500 * time.Millisecond
)

func pagePatience(b *board.Board) time.Duration {
	samples := 0
	for _, entry := range b.Scored {
		samples += b.Count(entry, scoring.Samples, board.Filter{})
	}
	if samples > smallBoardSamples {
		return shortWait
	}
	return longWait
}

func robustnessPage(r *request, v *view.View, t *board.Table) (reply, error) {
	checks, err := r.checks(t, pagePatience(t.Board))
	if err != nil {
		return reply{}, err
	}
	page, err := r.page(components.RobustnessPage(v, t, checks))
	page.pending = checks.SweepPending
	return page, err
}

// robustnessRow is one entry's gap and its checks.
type robustnessRow struct {
	entryColumns
	Rank    *int           `json:"rank"`
	Value   *float64       `json:"value"`
	Gap     *float64       `json:"gap"`
	GapLow  *float64       `json:"gap_low"`
	GapHigh *float64       `json:"gap_high"`
	Derived bool           `json:"derived"`
	Verdict *board.Verdict `json:"verdict"`
	P       *float64       `json:"p"`
	PExact  *bool          `json:"p_exact"`

	LeftOutMin         *float64 `json:"left_out_min"`
	LeftOutMinCountry  *string  `json:"left_out_min_country"`
	LeftOutMax         *float64 `json:"left_out_max"`
	LeftOutMaxCountry  *string  `json:"left_out_max_country"`
	SignChangesWithout []string `json:"sign_changes_without"`

	BaselineGap *float64 `json:"baseline_gap"`
	thresholdColumns
	Beside  map[string]float64 `json:"beside,omitempty"`
	LeftOut map[string]float64 `json:"left_out,omitempty"`
}

// thresholdColumns' maps are keyed by threshold.
type thresholdColumns struct {
	Threshold *float64           `json:"threshold"`
	Values    map[string]float64 `json:"threshold_values,omitempty"`
	Ranks     map[string]int     `json:"threshold_ranks,omitempty"`
	Gaps      map[string]float64 `json:"threshold_gaps,omitempty"`
	GapLows   map[string]float64 `json:"threshold_gap_lows,omitempty"`
	GapHighs  map[string]float64 `json:"threshold_gap_highs,omitempty"`
}

func robustnessTable(r *request, v *view.View, t *board.Table) (reply, error) {
	checks, err := r.checks(t, longWait)
	if err != nil {
		return reply{}, err
	}
	if checks.SweepPending {
		// A client would take a table without them for the whole.
		return reply{}, &benchmark.Error{
			Code: benchmark.Unavailable, RetryAfter: 5 * time.Second,
			Message: "the figures at other thresholds are being worked out from all the samples; try again in a few seconds. " +
				"The gap route has the verdicts meanwhile",
		}
	}
	var rows []robustnessRow
	for i, row := range t.Rows() {
		out := robustnessRowOf(row, checks.Robustness[i])
		out.Beside = besideOf(t, row.Beside.Gap)
		if checks.Baseline != nil {
			out.BaselineGap = valueOf(checks.Baseline.Gap)
		}
		if checks.Sweep != nil {
			out.thresholdColumns = thresholdColumnsOf(checks.Sweep, row.Entry)
		}
		rows = append(rows, out)
	}
	return wholeTable(v, rows).of(v.Figure).reply(r)
}

func robustnessRowOf(row *board.Row, robustness board.Robustness) robustnessRow {
	tested := !math.IsNaN(robustness.Test.P)
	changers, _ := robustness.SignChangers()
	out := robustnessRow{
		entryColumns: entryColumnsOf(row.Entry), Rank: orNull(row.Rank, row.Rank > 0), Value: valueOf(row.All),
		Gap: valueOf(row.Gap), Derived: row.Gap.Derived, Verdict: verdictOf(row.Verdict),
		P: orNull(robustness.Test.P, tested), PExact: orNull(robustness.Test.Exact, tested),
		SignChangesWithout: lists.Map(changers, func(country *board.Country) string { return country.Code }),
		LeftOut:            map[string]float64{},
	}
	out.GapLow, out.GapHigh = intervalOf(row.Gap)
	if lowest, highest, ok := robustness.Ends(); ok {
		out.LeftOutMin, out.LeftOutMinCountry = &lowest.Gap, &lowest.Country.Code
		out.LeftOutMax, out.LeftOutMaxCountry = &highest.Gap, &highest.Country.Code
	}
	for _, left := range robustness.LeftOut {
		out.LeftOut[left.Country.Code] = left.Gap
	}
	return out
}

func thresholdColumnsOf(sweep *board.Sweep, entry *board.Entry) thresholdColumns {
	columns := thresholdColumns{
		Threshold: &sweep.Own, Values: map[string]float64{}, Ranks: map[string]int{},
		Gaps: map[string]float64{}, GapLows: map[string]float64{}, GapHighs: map[string]float64{},
	}
	for i, row := range sweep.Rows[entry.ID] {
		threshold := strconv.FormatFloat(sweep.Thresholds[i], 'f', -1, 64)
		columns.Values[threshold] = row.All.Value
		if row.Rank > 0 {
			columns.Ranks[threshold] = row.Rank
		}
		if row.Gap.Exists {
			columns.Gaps[threshold] = row.Gap.Value
		}
		if row.Gap.HasInterval {
			columns.GapLows[threshold], columns.GapHighs[threshold] = row.Gap.Low, row.Gap.High
		}
	}
	return columns
}
