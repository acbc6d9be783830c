package web

import (
	"slices"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// modelSpan gives a model's rows on each board that lists it.
func (r *request) modelSpan() (view.Span, error) {
	boards, err := r.spannedBoards()
	if err != nil {
		return view.Span{}, err
	}
	key := modelKey(boards, r.params["model"])
	isOwn := func(entry *board.Entry) bool { return text.NameKey(entry.Model) == key }
	listsIt := func(b *board.Board) bool { return slices.ContainsFunc(b.Listed(), isOwn) }
	var excerpts []view.Excerpt
	for _, b := range lists.Filter(boards, listsIt) {
		excerpt := r.atAGlance(b)
		excerpt.Rows = lists.Filter(excerpt.Rows, func(row *board.Row) bool { return isOwn(row.Entry) })
		excerpts = append(excerpts, excerpt)
	}
	if len(excerpts) == 0 {
		return view.Span{}, r.unknownModel(boards)
	}
	span, err := r.spanOf(route.ModelPath(excerpts[0].Rows[0].Entry.Model), excerpts)
	if err != nil || !span.IsPinned() {
		return span, err
	}
	today, err := r.snapshot.Boards(r.ctx)
	span.GoneToday = !slices.ContainsFunc(today, listsIt)
	return span, err
}

// modelKey is the NameKey of the model that an address names. An address may part a name's numbers in another way, as
// /models/llama38b does, unless that names a model of its own. Of several that it fits, it keeps leading to the first
// that came.
func modelKey(boards []*board.Board, name string) string {
	key, loose := text.NameKey(name), text.LooseKey(name)
	fits := func(entry *board.Entry) bool { return text.LooseKey(entry.Model) == loose }
	var fitting []*board.Entry
	for _, b := range boards {
		fitting = append(fitting, lists.Filter(b.Listed(), fits)...)
	}
	if len(fitting) == 0 || slices.ContainsFunc(fitting, func(entry *board.Entry) bool { return text.NameKey(entry.Model) == key }) {
		return key
	}
	first := slices.MinFunc(fitting, func(a, b *board.Entry) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return text.NameKey(first.Model)
}

func (r *request) unknownModel(boards []*board.Board) error {
	var known []string
	for _, b := range boards {
		for _, entry := range b.Listed() {
			known = append(known, text.NameSlug(entry.Model))
		}
	}
	slices.Sort(known)
	var where string
	if r.namesRevision() {
		where = " on " + revisionName(boards[0])
	} else if r.link.IsPinned() {
		where = " on today's boards; to look on an earlier revision, name its benchmark too, with benchmark="
	}
	return benchmark.Errorf(benchmark.NotFound, "unknown model %s%s (valid: %s)",
		text.Quote(r.params["model"]), where, text.JoinSome(slices.Compact(known), view.MaxValuesNamed))
}

func modelPage(r *request) (reply, error) {
	span, err := r.modelSpan()
	if err != nil {
		return reply{}, err
	}
	facts := components.ModelFacts{Span: span, Spreads: map[*board.Row]*board.Spread{}}
	var spreads []*board.Spread
	for _, excerpt := range span.Excerpts {
		for _, row := range excerpt.Rows {
			facts.Spreads[row] = excerpt.Table.Spread(row)
		}
		// Of several variants the best speaks, so that a poor one cannot make the heading.
		spreads = append(spreads, facts.Spreads[excerpt.Rows[0]])
	}
	facts.Lead = board.Widest(spreads)
	return r.page(components.ModelPage(facts))
}
