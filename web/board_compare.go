package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// compare is nil where the board has fewer than two entries with samples. A side left open gets the best other entry.
func compare(v *view.View) (*board.Comparison, error) {
	b := v.Board
	var ids []string
	for _, row := range b.Table(board.Query{Figure: v.Figure}, board.NoIntervals).Scored() {
		ids = append(ids, row.Entry.ID)
	}
	for _, side := range [][2]route.Param{{route.A, route.B}, {route.B, route.A}} {
		if err := v.Choose(side[0], ids); err != nil {
			return nil, err
		}
		other := slices.IndexFunc(ids, func(id string) bool { return id != v.Link.Get(side[1]) })
		if v.Link.Get(side[0]) == "" && other >= 0 {
			v.Link = v.Link.Respell(side[0], ids[other])
		}
	}
	if len(ids) < 2 {
		return nil, nil
	}
	return b.Compare(b.Entry(v.Link.Get(route.A)), b.Entry(v.Link.Get(route.B)), v.Query), nil
}

func comparePage(r *request, v *view.View) (reply, error) {
	comparison, err := compare(v)
	if err != nil {
		return reply{}, err
	}
	facts := components.ComparisonFacts{Comparison: comparison}
	if comparison != nil {
		index, err := r.index(v.Board)
		if err != nil {
			return reply{}, err
		}
		const maxFindings = 10
		facts.BesideNote = v.BesideNote(comparison.A, comparison.B)
		facts.OnlyA = index.OnlyIn(v.FindingsFilter(), comparison.A.ID, comparison.B.ID, maxFindings)
		facts.OnlyB = index.OnlyIn(v.FindingsFilter(), comparison.B.ID, comparison.A.ID, maxFindings)
	}
	return r.page(components.ComparePage(v, facts))
}

// differenceRow's value is a minus b, with its paired interval.
type differenceRow struct {
	A         string   `json:"a"`
	B         string   `json:"b"`
	Metric    string   `json:"metric"`
	Dimension string   `json:"dimension"`
	Scope     string   `json:"scope"`
	AValue    *float64 `json:"a_value"`
	BValue    *float64 `json:"b_value"`
	figureColumns
	AName string `json:"a_name"`
	BName string `json:"b_name"`
}

func compareTable(r *request, v *view.View) (reply, error) {
	c, err := compare(v)
	if err != nil {
		return reply{}, err
	}
	if c == nil {
		return reply{}, benchmark.Errorf(benchmark.NotFound,
			"a comparison needs two entries with samples, and this board has %d", len(v.Board.Scored))
	}
	var rows []differenceRow
	for _, d := range slices.Concat([]board.Difference{c.Overall}, c.Groups, c.Dimensions, c.Countries) {
		rows = append(rows, differenceRow{
			c.A.ID, c.B.ID, d.Figure.Metric.ID, d.Figure.Dimension, d.Scope(), valueOf(d.A), valueOf(d.B),
			figureColumnsOf(d.Difference), c.A.Name(), c.B.Name(),
		})
	}
	return wholeTable(v, rows).of(v.Figure).reply(r)
}
