package export

import (
	"slices"

	"cultureboard/internal/board"
)

// DifferenceRow is a row of a comparison. Its value is a minus b, with its paired interval. What does not exist is nil.
type DifferenceRow struct {
	A         string   `json:"a"`
	B         string   `json:"b"`
	Metric    string   `json:"metric"`
	Dimension string   `json:"dimension"`
	Scope     string   `json:"scope"`
	AValue    *float64 `json:"a_value"`
	BValue    *float64 `json:"b_value"`
	Value     *float64 `json:"value"`
	Low       *float64 `json:"low"`
	High      *float64 `json:"high"`
	AName     string   `json:"a_name"`
	BName     string   `json:"b_name"`
}

// DifferenceRows lists a comparison's differences: overall, then by group, dimension and country.
func DifferenceRows(c *board.Comparison) (rows []DifferenceRow) {
	valueOf := func(e board.Estimate) *float64 {
		if !e.Exists {
			return nil
		}
		return &e.Value
	}
	for _, d := range slices.Concat([]board.Difference{c.Overall}, c.Groups, c.Dimensions, c.Countries) {
		row := DifferenceRow{
			A: c.A.ID, B: c.B.ID, Metric: d.Figure.Metric.ID, Dimension: d.Figure.Dimension, Scope: d.Scope(),
			AValue: valueOf(d.A), BValue: valueOf(d.B), Value: valueOf(d.Difference),
			AName: c.A.Name(), BName: c.B.Name(),
		}
		if d.Difference.HasInterval {
			row.Low, row.High = &d.Difference.Low, &d.Difference.High
		}
		rows = append(rows, row)
	}
	return rows
}
