package view

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
)

// BoardPath is one of the board's pages, or of the submission's.
func (v *View) BoardPath(page route.BoardPage) string {
	if !v.IsPublic() {
		return v.Private + string(page)
	}
	return route.BoardPath(v.Board.Benchmark.ID, page)
}

// EntryPath is an entry's page, public or private.
func (v *View) EntryPath(entry *board.Entry) string {
	if !v.IsWhole() {
		return v.Private + route.PrivateEntry
	}
	return v.Study + route.EntryPath(entry.ID)
}

// HintsLink leads to an entry's repair hints.
func (v *View) HintsLink(entry *board.Entry) string {
	if !v.IsPublic() {
		return v.Link.To(v.EntryPath(entry) + route.EntryHints).String()
	}
	return v.Link.To(route.API + v.EntryPath(entry) + route.EntryHints).String()
}

func (v *View) page(path route.BoardPage) *Page {
	return lists.Find(v.Pages, func(page *Page) bool { return page.Path == path })
}

// PageLink leads to another of the board's pages, with the filters that mean something there.
func (v *View) PageLink(path route.BoardPage) route.Link {
	page := v.page(path)
	to := v.Link.To(v.BoardPath(path))
	for _, param := range page.Controls {
		if slices.Contains(route.QueryParams, param) {
			to = to.With(param, v.Link.Get(param))
		}
	}
	if page.ComparesCountries && v.OneCountry() != "" {
		to = to.Without(route.Country)
	}
	if page.Resets != nil {
		to = to.Without(page.Resets(v.Board)...)
	}
	if page.listsFindings() {
		to = v.KeepingWordings(to)
	}
	return to
}

// EntryLink leads to an entry's page, with the view's figure and filters.
func (v *View) EntryLink(entry *board.Entry) route.Link {
	return v.KeepingWordings(v.Link.To(v.EntryPath(entry), route.QueryParams...))
}

// CountryLink leads to a country's page.
func (v *View) CountryLink(code string) string { return v.spanLink(route.CountryPath(code)) }

// ModelLink leads to the page of an entry's model.
func (v *View) ModelLink(entry *board.Entry) string { return v.spanLink(route.ModelPath(entry.Model)) }

// spanLink leads to a page that spans benchmarks. A revision is one benchmark's, so a link that keeps it names that too.
func (v *View) spanLink(path string) string {
	if !v.IsPublic() || !v.Link.IsPinned() {
		return path
	}
	return v.Link.To(path).With(route.Benchmark, v.Board.Benchmark.ID).String()
}

// QueryLink puts a query into a link.
func (v *View) QueryLink(to route.Link, query board.Query) route.Link {
	if query.Figure != v.Figure {
		to = to.With(route.Metric, query.Figure.Metric.ID).With(route.Dimension, query.Figure.Dimension)
	}
	return to.WithFilter(query.Filter)
}

// LatestLink leads to the leaderboard as it stands today.
func (v *View) LatestLink() string {
	return route.BoardPath(v.Board.Benchmark.ID, route.Leaderboard)
}

// VersionLink leads to the latest leaderboard of a revision's version.
func (v *View) VersionLink(revision benchmark.Revision) string {
	return route.Link{Path: v.LatestLink()}.With(route.Version, revision.Version).String()
}

// CountriesLink is the view with just some countries named.
func (v *View) CountriesLink(countries []*board.Country) string {
	codes := lists.Map(countries, func(c *board.Country) string { return c.Code })
	return v.Link.With(route.Country, board.JoinCountries(codes)).String()
}
