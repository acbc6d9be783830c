package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/text"
)

func (r *request) modelShowings() ([]components.Showing, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return nil, err
	}
	key := text.NameKey(r.params["model"])
	isOther := func(entry *board.Entry) bool { return text.NameKey(entry.Model) != key }
	var showings []components.Showing
	var known []string
	for _, b := range boards {
		for _, entry := range b.Listed() {
			known = append(known, text.NameSlug(entry.Model))
		}
		if len(slices.DeleteFunc(b.Listed(), isOther)) > 0 {
			t := b.Table(board.Query{Figure: b.DefaultFigure("")}, board.WideIntervals)
			showings = append(showings, components.Showing{Table: t, Rows: slices.DeleteFunc(t.Rows(), func(row *board.Row) bool { return isOther(row.Entry) })})
		}
	}
	if len(showings) == 0 {
		slices.Sort(known)
		return nil, benchmark.Errorf(benchmark.NotFound, "unknown model %s (valid: %s)", text.Quote(r.params["model"]), text.JoinSome(slices.Compact(known), maxValuesNamed))
	}
	return showings, nil
}

func modelPage(r *request) (reply, error) {
	showings, err := r.modelShowings()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.ModelPage(showings))
}
