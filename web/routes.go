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

// cached routes an answer that is the same for everyone.
func (r router) cached(path string, answer replyFunc) { r.read(path, r.withCache(answer)) }

// boardPages is the pages about a board's samples, which a submission also has, in private.
var boardPages = map[route.Section]replyFunc{
	route.Countries: heatMapPage, route.Gap: gapPage, route.Metrics: overviewPage, route.Facets: mixPage,
	route.Failures: failuresPage, route.Finding: findingPage, route.Prompts: promptsPage, route.Prompts + "/*": promptPage,
}

func (r router) pages() {
	r.read("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	r.read("/readyz", r.serveReadiness)
	r.cached("/robots.txt", robots)
	r.cached("/sitemap.xml", sitemap)
	r.read(static.Prefix+"*", r.serveStatic)

	r.cached("/", homePage)
	r.cached("/benchmarks", func(*request) (reply, error) { return reply{redirect: "/#benchmarks"}, nil })
	board := route.BoardPath(":benchmark", "")
	r.cached(board, leaderboardPage)
	for section, page := range boardPages {
		r.cached(board+string(section), page)
	}
	r.cached(board+string(route.Compare), comparePage)
	r.cached(board+string(route.Validity), validityPage)
	r.cached(board+string(route.Method), methodPage)

	entry := route.EntryPath(":entry")
	r.cached(entry, entryPage)
	r.cached(entry+route.SamplePage, samplePage)
	r.read(entry+route.SampleMedia, r.withRequest(r.serveMedia))
	r.read(entry+route.SampleThumbnail, r.withRequest(r.serveThumbnail))

	r.cached(board+string(route.Versions), versionsPage)
	r.table(route.TablePath(":benchmark", route.Versions), versionsTable)

	r.cached("/models/:model", modelPage)
	r.cached("/countries", countriesPage)
	r.cached("/countries/:country", countryPage)
}
