package web

import (
	"net/http"
	"strings"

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

// page routes a public page that readers may share, and the picture that stands for it where they do.
func (r router) page(path string, answer replyFunc) {
	r.cached(path, withPreview(answer))
	r.cached(route.CardPath(path), cardOf(answer))
}

// fresh routes a page that is made anew for each reader, and that no browser may store.
func (r router) fresh(path string, handler handlerFunc) {
	r.read(path, r.withRequest(handler), noStore)
}

// form routes what a form without a file sends.
func (r router) form(path string, handler handlerFunc) {
	r.echo.POST(path, r.withRequest(handler), noStore, sameOrigin, smallBody)
}

// private routes a page below a submission's, for those who may see that.
func (r router) private(path string, handler handlerFunc) {
	r.fresh(route.SubmissionPath(":submission")+path, r.privately(handler))
}

func (r router) boardPage(page boardPage) {
	handler := withView(&page.Page, page.handler)
	r.page(route.BoardPath(":benchmark", page.Path), handler)
	if !page.OfToday {
		r.page(route.BoardPath(":benchmark", route.Cite+page.Path), citing(&page.Page, page.handler))
	}
	if page.Private {
		r.private(string(page.Path), uncached(handler))
	}
	if !page.OfToday {
		r.ofStudy(route.StudyBoard+string(page.Path), uncached(handler))
	}
	if page.table != nil {
		r.table(route.TablePath(":benchmark", page.Path), withView(&page.Page, page.table))
	}
}

func (r router) publicPages() {
	r.read("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	r.read("/readyz", r.serveReadiness)
	r.cached("/robots.txt", robots)
	r.cached("/sitemap.xml", sitemap)
	r.cached(route.SiteCard, siteCard)
	r.read(static.Prefix+"*", r.serveStatic)

	r.spanningPages()

	r.read(route.BoardPath(":benchmark", route.InputThumbnail), r.withRequest(r.serveInput))

	entry := route.EntryPath(":entry")
	r.page(entry, withEntry(entryPage))
	r.page(entry+route.SamplePage, samplePage)
	r.read(entry+route.SampleMedia, r.withRequest(r.serveMedia))
	r.read(entry+route.SampleThumbnail, r.withRequest(r.serveMedia))

	r.page(entry+route.Cite, withEntry(citeEntryPage))
	r.page(entry+route.Cite+route.SamplePage, citeSamplePage)
	r.page(route.Changes, changesPage)
	r.cached(route.ChangesFeed, changesFeed)
	r.page(route.APIPage, apiPage)
}

// trimTrailingSlash serves /countries/ as /countries. Echo's own leaves the escaped path behind.
func trimTrailingSlash(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if address := c.Request().URL; len(address.Path) > 1 && strings.HasSuffix(address.EscapedPath(), "/") {
			address.Path = strings.TrimSuffix(address.Path, "/")
			address.RawPath = strings.TrimSuffix(address.RawPath, "/")
		}
		return next(c)
	}
}
