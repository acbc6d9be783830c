package view

import (
	"slices"
	"strings"

	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// ShownEntries is the part of a table that one page has room for. Its rows keep their ranks among all. Headings, means
// and scales are to be taken from the whole table.
type ShownEntries struct {
	*board.Table
	// Paging counts the rows that the search finds, and Of those that there are without it.
	Paging Paging
	Of     int
}

// ShownEntries searches a table's entries, and cuts them to the page. It is for a Page with EntriesPerPage.
func (v *View) ShownEntries(t *board.Table) ShownEntries {
	all, search := t.Rows(), v.Link.Get(route.Search)
	found := lists.Filter(all, func(row *board.Row) bool { return IsNamedBy(row.Entry, search) })
	paging := v.Paging(len(found), PageSize{Default: v.Page.EntriesPerPage, Max: v.Page.EntriesPerPage})
	return ShownEntries{Table: t.WithRows(PageOf(paging, found)...), Paging: paging, Of: len(all)}
}

// First is the table of the page's first few rows, for a chart.
func (s ShownEntries) First(count int) *board.Table {
	rows := s.Rows()
	return s.WithRows(rows[:min(count, len(rows))]...)
}

// IsNamedBy reports whether each word of a search is in an entry's name or its organisation's, however they are spaced.
func IsNamedBy(entry *board.Entry, search string) bool {
	return !slices.ContainsFunc(strings.Fields(search), func(word string) bool {
		key := text.LooseKey(word)
		return !strings.Contains(text.LooseKey(entry.Name()), key) &&
			!strings.Contains(text.LooseKey(entry.Organisation), key)
	})
}

func (p *Page) pagesEntries() bool { return p != nil && p.EntriesPerPage > 0 }

// SearchesEntries reports whether the page's form needs a box to search its entries.
func (v *View) SearchesEntries() bool {
	return v.Page.pagesEntries() && (len(v.Board.Listed()) > v.Page.EntriesPerPage || v.Link.Get(route.Search) != "")
}
