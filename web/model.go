package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

func (r *request) modelExcerpts() ([]view.Excerpt, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return nil, err
	}
	key := text.NameKey(r.params["model"])
	isOther := func(entry *board.Entry) bool { return text.NameKey(entry.Model) != key }
	var excerpts []view.Excerpt
	var known []string
	for _, b := range boards {
		for _, entry := range b.Listed() {
			known = append(known, text.NameSlug(entry.Model))
		}
		if len(slices.DeleteFunc(b.Listed(), isOther)) > 0 {
			excerpt := view.ExcerptOf(b.Table(b.DefaultQuery(), board.WideIntervals), r.pages)
			excerpt.Rows = slices.DeleteFunc(excerpt.Rows, func(row *board.Row) bool { return isOther(row.Entry) })
			excerpts = append(excerpts, excerpt)
		}
	}
	if len(excerpts) == 0 {
		slices.Sort(known)
		return nil, benchmark.Errorf(benchmark.NotFound, "unknown model %s (valid: %s)",
			text.Quote(r.params["model"]), text.JoinSome(slices.Compact(known), view.MaxValuesNamed))
	}
	return excerpts, nil
}

func modelPage(r *request) (reply, error) {
	excerpts, err := r.modelExcerpts()
	if err != nil {
		return reply{}, err
	}
	return r.page(components.ModelPage(excerpts))
}
