package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
)

// comparison is nil where the board has fewer than two entries with samples. A side left open gets the best other entry.
func (r *request) comparison() (*components.Scene, *board.Comparison, error) {
	scene, err := r.scene()
	if err != nil {
		return nil, nil, err
	}
	b := scene.Board
	var ids []string
	for _, row := range b.Table(board.Query{Figure: scene.Figure}, board.NoIntervals).Scored() {
		ids = append(ids, row.Entry.ID)
	}
	for _, side := range [][2]route.Param{{route.A, route.B}, {route.B, route.A}} {
		if err := r.choose(side[0], ids); err != nil {
			return nil, nil, err
		}
		if other := slices.IndexFunc(ids, func(id string) bool { return id != r.link.Get(side[1]) }); r.link.Get(side[0]) == "" && other >= 0 {
			r.respell(side[0], ids[other])
		}
	}
	scene.Link = r.link
	if len(ids) < 2 {
		return scene, nil, nil
	}
	return scene, b.Compare(b.Entry(r.link.Get(route.A)), b.Entry(r.link.Get(route.B)), scene.Query), nil
}

func comparePage(r *request) (reply, error) {
	scene, comparison, err := r.comparison()
	if err != nil {
		return reply{}, err
	}
	facts := components.ComparisonFacts{Comparison: comparison}
	if comparison != nil {
		index, err := r.index(scene.Board)
		if err != nil {
			return reply{}, err
		}
		const maxFindings = 10
		facts.OnlyA = index.OnlyIn(scene.Findings(), comparison.A.ID, comparison.B.ID, maxFindings)
		facts.OnlyB = index.OnlyIn(scene.Findings(), comparison.B.ID, comparison.A.ID, maxFindings)
	}
	return r.page(components.ComparePage(scene, facts))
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
}

func compareTable(r *request) (tabular, error) {
	scene, c, err := r.comparison()
	if err != nil {
		return nil, err
	}
	if c == nil {
		return nil, benchmark.Errorf(benchmark.NotFound, "a comparison needs two entries with samples, and this board has %d", len(scene.Board.Scored))
	}
	var rows []differenceRow
	for _, d := range slices.Concat([]board.Difference{c.Overall}, c.Groups, c.Dimensions, c.Countries) {
		rows = append(rows, differenceRow{c.A.ID, c.B.ID, d.Figure.Metric.ID, d.Figure.Dimension, d.Scope(), valueOf(d.A), valueOf(d.B), figureColumnsOf(d.Difference)})
	}
	return figureTable(r, scene, rows)
}
