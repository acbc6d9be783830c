package view

import (
	"strconv"
	"strings"

	"cultureboard/internal/board/summary"
	"cultureboard/internal/catalog"
	"cultureboard/internal/export"
	"cultureboard/internal/route"
)

// pinnedLink is a path with the view's figure and filters, at its revision.
func (v *View) pinnedLink(path string, keep ...route.Param) route.Link {
	return v.Link.To(path, append(keep, route.QueryParams...)...).Pinned(v.Board.Revision)
}

// BoardCitation cites the view's leaderboard, under its filters.
func (v *View) BoardCitation() export.Citation {
	address := v.Origin + v.pinnedLink(v.BoardPath(route.Leaderboard), route.Entry).String()
	return export.Citation{Board: v.Board, Address: address, Aside: summary.Aside(v.Filter)}
}

// EntryCitation cites the view's entry, under its filters.
func (v *View) EntryCitation() export.Citation {
	address := v.Origin + v.pinnedLink(v.EntryPath(v.Entry)).String()
	return export.Citation{Board: v.Board, Entry: v.Entry, Address: address, Aside: summary.Aside(v.Filter)}
}

// CiteLink leads from an entry's pages to its citation, and from any other to the board's.
func (v *View) CiteLink() string {
	if v.Entry != nil && strings.HasPrefix(v.Link.Path, v.EntryPath(v.Entry)) {
		return v.pinnedLink(v.EntryPath(v.Entry) + route.Cite).String()
	}
	return v.pinnedLink(v.BoardPath(route.Cite)).String()
}

// PermanentLink is the view's own address, at its revision.
func (v *View) PermanentLink() route.Link {
	return v.Link.Pinned(v.Board.Revision).With(route.Page, v.Link.Get(route.Page))
}

// ChangeName says which revision a change made.
func ChangeName(change catalog.Change) string {
	return change.Title + ", revision " + strconv.Itoa(change.Number)
}
