package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/export"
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
	var facts components.ComparisonFacts
	if comparison != nil {
		if facts, err = r.comparisonFacts(v, comparison); err != nil {
			return reply{}, err
		}
	}
	return r.page(components.ComparePage(v, facts))
}

func (r *request) comparisonFacts(v *view.View, c *board.Comparison) (components.ComparisonFacts, error) {
	index, err := r.index(v.Board)
	if err != nil {
		return components.ComparisonFacts{}, err
	}
	return components.ComparisonFacts{
		Comparison: c, BesideNote: v.BesideNote(c.A, c.B),
		OnlyA: v.OnlyIn(index, c.A, c.B), OnlyB: v.OnlyIn(index, c.B, c.A),
		ViewA: v.OfEntry(c.A), ViewB: v.OfEntry(c.B), Downloads: v,
	}, nil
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
	return comparisonTable(r, v, c)
}

func comparisonTable(r *request, v *view.View, c *board.Comparison) (reply, error) {
	return wholeTable(v, export.DifferenceRows(c)).of(v.Figure).reply(r)
}
