package web

import (
	"slices"
	"strconv"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

func (r *request) pin() catalog.Pin {
	return catalog.Pin{Version: r.link.Get(route.Version), At: r.link.Get(route.At)}
}

// board finds the board that the route names.
func (r *request) board() (*board.Board, error) {
	if r.private != nil {
		return r.private.Alone, nil
	}
	if r.study != nil {
		return r.study, nil
	}
	return r.snapshot.Board(r.ctx, r.params["benchmark"], r.pin())
}

// boardView reads the address against the board that the route names.
func (r *request) boardView() (*view.View, error) {
	b, err := r.board()
	if err != nil {
		return nil, err
	}
	return r.viewOn(b)
}

func (r *request) viewOn(b *board.Board) (*view.View, error) {
	v := &view.View{
		Board: b, Link: r.link, History: r.snapshot.History(b.Benchmark.ID),
		Pages: r.pages, Origin: r.origin, PreviewHosts: r.previewHosts, HasHidden: r.snapshot.HasHidden(b.Scored...),
	}
	if err := r.snapshot.RefusePurged(r.link.Get(route.Entry), r.link.Get(route.A), r.link.Get(route.B)); err != nil {
		return v, err
	}
	if r.private != nil {
		v.Private = route.SubmissionPath(r.params["submission"])
	}
	if r.study != nil {
		v.Study = route.StudyPath(r.params["submission"])
		// A public benchmark of the same id is another one.
		v.Private, v.History = v.Study+route.StudyBoard, benchmark.History{b.Revision}
	}
	if err := v.Read(r.isAPI()); err != nil {
		return v, err
	}
	r.view = v
	r.contradiction = b.Contradiction(v.Filter)
	if !v.IsPublic() {
		return v, nil
	}
	v.Removals = r.snapshot.Removals(b.Revision)
	var err error
	v.Departures, err = r.snapshot.Departures(r.ctx, b)
	r.departures = v.Departures
	return v, err
}

// entryView finds the entry that the route names, and reads the address against its board.
func (r *request) entryView() (v *view.View, err error) {
	if r.study != nil {
		return r.studyEntryView()
	}
	var published catalog.PublishedEntry
	if r.private != nil {
		published = catalog.PublishedEntry{Board: r.private.Alone, Entry: r.private.Entry}
	} else if published, err = r.snapshot.Entry(r.ctx, r.params["entry"], r.pin()); err != nil {
		return nil, err
	}
	// An entry that has left the board is shown at the last revision that had it, and its links keep that revision.
	revision := published.Board.Revision
	if r.private == nil && r.pin() == (catalog.Pin{}) && revision.ID != r.snapshot.History(revision.BenchmarkID).Head().ID {
		r.link = r.link.Respell(route.At, strconv.Itoa(revision.Number))
	}
	v, err = r.viewOn(published.Board)
	v.Entry, v.EntryHistory = published.Entry, published.History
	return v, err
}

// viewFunc makes the reply about a board or an entry.
type viewFunc func(*request, *view.View) (reply, error)

// withView hands a handler the view of the board that the route names. The page may be nil.
func withView(page *view.Page, handler viewFunc) replyFunc {
	return func(r *request) (reply, error) {
		v, err := r.boardView()
		if err != nil {
			return reply{}, err
		}
		return r.boardPage(v, page, handler)
	}
}

// boardPage makes the reply for one of a board's pages, or for its table.
func (r *request) boardPage(v *view.View, page *view.Page, handler viewFunc) (reply, error) {
	v.Page = page
	if r.contradiction != "" && !r.isAPI() && page != nil && slices.Contains(page.Controls, route.Region) {
		return r.page(components.NoCountryPage(v, r.contradiction))
	}
	return handler(r, v)
}

// withEntry hands a handler the view of the entry that the route names.
func withEntry(handler viewFunc) replyFunc {
	return func(r *request) (reply, error) {
		v, err := r.entryView()
		if err != nil {
			return reply{}, err
		}
		return handler(r, v)
	}
}

// withTable hands a handler the board ranked under the view's filters, and put in the view's order.
func withTable(intervals board.Intervals, handler func(*request, *view.View, *board.Table) (reply, error)) viewFunc {
	return func(r *request, v *view.View) (reply, error) {
		t, err := tableOf(v, intervals)
		if err != nil {
			return reply{}, err
		}
		return handler(r, v, t)
	}
}

func tableOf(v *view.View, intervals board.Intervals) (*board.Table, error) {
	t := v.Board.Table(v.Query, intervals)
	return t, v.Narrow(t)
}
