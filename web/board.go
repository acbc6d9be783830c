package web

import (
	"slices"

	"cultureboard/internal/board"
	"cultureboard/internal/board/cliches"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// boardPage declares one of a board's pages. Its routes, public and private, its tab, its form, the filters that links
// carry to it, its citation and its line in the sitemap all come from this.
type boardPage struct {
	view.Page
	handler viewFunc
	// table, which may be nil, gives the page's table to the API, as JSON and as CSV.
	table viewFunc
	// inSitemap says on which boards search engines are told of it. It may be nil.
	inSitemap func(*board.Board) bool
}

// The sections are the first row of tabs.
const (
	resultsSection = "Results"
	gapSection     = "Gap"
	wrongSection   = "What goes wrong"
	methodSection  = "Method"
)

// How many entries a page shows at once, where each has a row, and where each has a column.
const entryRowsPerPage, entryColumnsPerPage = 50, 10

// validityRowsPerPage is fewer, because each entry has a row in up to three tables.
const validityRowsPerPage = 25

// boardPages is in the order of the tabs. A section's tab leads to the first of its pages that the board has.
func boardPages() []boardPage {
	type params = []route.Param
	figure, filters, entry := params{route.Metric, route.Dimension}, route.FilterParams(), params{route.Entry}
	otherFilters := route.FilterParams(route.Country, route.Region, route.Group)
	search, byRank := params{route.Search}, []string{"rank", "value"}
	always := func(*board.Board) bool { return true }
	hasSamples := func(b *board.Board) bool { return len(b.Scored) > 0 }

	return []boardPage{{
		Page: view.Page{
			Path: route.Leaderboard, Title: "Leaderboard", Section: resultsSection, Tab: always, Controls: route.QueryParams,
			Reads: entry, DefaultSort: byRank, EntriesPerPage: entryRowsPerPage,
		},
		handler: leaderboardPage, table: withTable(board.WideIntervals, leaderboardTable), inSitemap: always,
	}, {
		Page: view.Page{
			Path: route.Countries, Title: "Countries", Section: resultsSection, Tab: always, Private: true, ComparesCountries: true,
			Controls: slices.Concat(figure, filters, entry),
			Subject:  "figures by country", EntriesPerPage: entryColumnsPerPage,
			Resets: func(*board.Board) params { return params{route.Group} },
		},
		handler: boardCountriesPage, table: boardCountriesTable, inSitemap: always,
	}, {
		Page: view.Page{
			Path: route.Gap, Title: "Gap", Section: gapSection, Tab: always, Private: true, ComparesCountries: true,
			Controls: slices.Concat(figure, route.FilterParams(route.Group), entry),
			Reads:    params{route.Group}, Subject: "gap between North and South", DefaultSort: byRank,
		},
		handler: withTable(board.WideIntervals, gapPage), table: withTable(board.WideIntervals, gapTable), inSitemap: always,
	}, {
		Page: view.Page{
			Path: route.Robustness, Title: "Robustness", Section: gapSection,
			Tab: (*board.Board).HasGapsToCheck, ComparesCountries: true,
			Controls: slices.Concat(figure, route.FilterParams(route.Group), entry),
			Reads:    params{route.Group}, Subject: "checks of the gap between North and South", DefaultSort: byRank,
			EntriesPerPage: entryRowsPerPage,
		},
		handler: withTable(board.GapInterval, robustnessPage), table: withTable(board.GapInterval, robustnessTable),
		inSitemap: (*board.Board).HasGapsToCheck,
	}, {
		Page: view.Page{
			Path: route.Metrics, Title: "Metrics", Section: resultsSection, Subject: "all metrics", Private: true,
			Controls: slices.Concat(filters, entry), EntriesPerPage: entryRowsPerPage,
			Tab: func(b *board.Board) bool { return len(b.Listed()) > 0 },
		},
		handler: withTable(board.NoIntervals, metricsPage), table: withTable(board.NoIntervals, metricsTable), inSitemap: hasSamples,
	}, {
		Page: view.Page{
			Path: route.Facets, Title: "Facets", Section: resultsSection, Private: true, Controls: slices.Concat(filters, entry),
			Tab: func(b *board.Board) bool { return hasSamples(b) && b.Mix != nil }, EntriesPerPage: entryColumnsPerPage,
		},
		handler: withTable(board.NoIntervals, facetsPage), table: withTable(board.NoIntervals, facetsTable),
	}, {
		Page: view.Page{
			Path: route.Gallery, Title: "Gallery", Section: wrongSection, Private: true, Controls: slices.Concat(figure, filters, entry),
			Tab: (*board.Board).HasPictures, Reads: search, DefaultSort: []string{"worst"},
		},
		handler: galleryPage, inSitemap: (*board.Board).HasPictures,
	}, {
		Page: view.Page{
			Path: route.Cliches, Title: "Clichés", Section: wrongSection, Subject: "clichés and blind spots",
			Private: true, Tab: cliches.CanHave,
			Controls: slices.Concat(filters, params{route.Dimension, route.Kind, route.Entry}),
		},
		handler: clichesPage, table: clichesTable, inSitemap: cliches.CanHave,
	}, {
		Page: view.Page{
			Path: route.Cliche, Under: route.Cliches, Subject: "wording", Private: true,
			Reads: slices.Concat(filters, params{route.Dimension, route.Kind, route.Entry, route.Descriptor}),
		},
		handler: clichePage,
	}, {
		Page: view.Page{
			Path: route.Failures, Title: "Failures", Section: wrongSection, Private: true, Resets: dimensionUnlessFindingsHaveOne,
			Tab: func(b *board.Board) bool { return hasSamples(b) && len(b.Kinds) > 0 },
			Controls: slices.Concat(
				params{route.Kind, route.Entry, route.Country, route.Region, route.Group, route.Dimension},
				otherFilters, params{route.Prompt}),
			Reads: search, DefaultSort: []string{"count", "samples"},
		},
		handler: failuresPage, table: failuresTable, inSitemap: hasSamples,
	}, {
		Page: view.Page{
			Path: route.Finding, Under: route.Failures, Subject: "finding", Private: true, Controls: slices.Concat(entry, filters),
			Reads: params{route.Kind, route.Dimension, route.Descriptor, route.Prompt},
		},
		handler: findingPage, table: findingTable,
	}, {
		Page: view.Page{
			Path: route.Comments, Title: "Comments", Section: wrongSection, Subject: "raters’ comments",
			Private: true, Tab: (*board.Board).HasComments,
			Controls: slices.Concat(entry, filters, params{route.Prompt}), Reads: search,
		},
		handler: commentsPage, table: commentsTable, inSitemap: (*board.Board).HasComments,
	}, {
		Page: view.Page{
			Path: route.Prompts, Title: "Prompts", Section: wrongSection, Private: true, Controls: slices.Concat(figure, filters, entry),
			Tab: func(b *board.Board) bool { return len(b.Benchmark.Prompts) > 0 }, Reads: search, DefaultSort: []string{"hardest"},
		},
		handler: promptsPage, table: promptsTable, inSitemap: hasSamples,
	}, {
		Page:    view.Page{Path: route.Prompts + "/*", Under: route.Prompts, Private: true, Reads: slices.Concat(figure, entry)},
		handler: promptPage,
	}, {
		Page: view.Page{
			Path: route.Compare, Title: "Compare", Section: resultsSection, Controls: slices.Concat(params{route.A, route.B}, figure, filters),
			Tab: func(b *board.Board) bool { return len(b.Scored) > 1 }, Subject: "comparison",
		},
		handler: comparePage, table: compareTable,
	}, {
		Page:    view.Page{Path: route.Method, Title: "Method", Section: methodSection, Tab: always},
		handler: methodPage, inSitemap: always,
	}, {
		Page:    view.Page{Path: route.Validity, Title: "Validity", Section: methodSection, Tab: hasSamples, EntriesPerPage: validityRowsPerPage},
		handler: validityPage, table: validityTable, inSitemap: hasSamples,
	}, {
		Page:    view.Page{Path: route.Versions, Title: "Versions", Section: methodSection, OfToday: true},
		handler: versionsPage, table: versionsTable,
	}}
}

func dimensionUnlessFindingsHaveOne(b *board.Board) []route.Param {
	if b.FindingsHaveDimensions() {
		return nil
	}
	return []route.Param{route.Dimension}
}
