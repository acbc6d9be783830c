package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/route"
	"cultureboard/static"
)

type router struct {
	*Server
	echo *echo.Echo
}

func (r router) read(path string, handler echo.HandlerFunc, middleware ...echo.MiddlewareFunc) {
	r.echo.Match([]string{http.MethodGet, http.MethodHead}, path, handler, middleware...)
}

// kept routes an answer that is the same for everyone.
func (r router) kept(path string, answer answerer) { r.read(path, r.public(answer)) }

// boardPages is the pages about a board's samples, which a submission also has, in private.
var boardPages = map[route.Section]answerer{
	route.Countries: heatMapPage, route.Gap: gapPage, route.Metrics: overviewPage, route.Facets: mixPage,
	route.Failures: failuresPage, route.Finding: findingPage, route.Prompts: promptsPage, route.Prompts + "/*": promptPage,
}

func (r router) pages() {
	r.read("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	r.read("/readyz", r.serveReadiness)
	r.kept("/robots.txt", robots)
	r.kept("/sitemap.xml", sitemap)
	r.read(static.Prefix+"*", r.serveStatic)

	r.kept("/", homePage)
	r.kept("/benchmarks", func(*request) (reply, error) { return reply{redirect: "/#benchmarks"}, nil })
	board := route.BoardPath(":benchmark", "")
	r.kept(board, leaderboardPage)
	for section, page := range boardPages {
		r.kept(board+string(section), page)
	}
	r.kept(board+string(route.Compare), comparePage)
	r.kept(board+string(route.Validity), validityPage)
	r.kept(board+string(route.Method), methodPage)

	entry := route.EntryPath(":entry")
	r.kept(entry, entryPage)
	r.kept(entry+route.SamplePage, samplePage)
	r.read(entry+route.SampleMedia, r.streamed(r.serveMedia))
	r.read(entry+route.SampleThumbnail, r.streamed(r.serveThumbnail))

	r.kept(board+string(route.Versions), versionsPage)
	r.table(route.TablePath(":benchmark", route.Versions), versionsTable)

	r.kept("/models/:model", modelPage)
	r.kept("/countries", countriesPage)
	r.kept("/countries/:country", countryPage)
}
