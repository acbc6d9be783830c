package web

import (
	"context"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/cache"
	"cultureboard/internal/catalog"
	"cultureboard/internal/jobs/opendata"
	"cultureboard/internal/preview"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// request is all that a public answer may depend on, which is what makes it safe to cache and to share.
type request struct {
	ctx      context.Context
	snapshot *catalog.Snapshot
	link     route.Link
	params   map[string]string
	// lines is the server's, and turn is nil unless the request has one there.
	lines *cache.Lines
	turn  *cache.Turn
	// private is set on a submission's pages, whose answers are never cached.
	private *catalog.Private
	// study is set in its place on a study's.
	study *board.Board
	// view is the address as it was read against a board, once it has been.
	view *view.View
	// contradiction says why the filters keep no country, once they are read against a board.
	contradiction string
	// departures is the entries of that board that today's no longer has.
	departures []catalog.Departure
	// preview is set on the pages that readers may share. Drawing the page fills in its card.
	preview *components.Preview
	// origin is the site's scheme and host.
	origin       string
	pages        []*view.Page
	previewHosts preview.Hosts
	// answeringHosts is those of them that are not failing. Pages that choose pictures heed it, so it is in the cache's key.
	answeringHosts preview.Hosts
	// openData is set for the home page alone. It moves on between generations, so it is a part of the cache's key.
	openData opendata.Progress
}

func (r *request) page(page templ.Component) (reply, error) {
	ctx := components.WithPath(r.ctx, r.link.Path)
	if r.preview != nil {
		*r.preview = components.Preview{Origin: r.origin, Link: r.link, View: r.view}
		ctx = components.WithPreview(ctx, r.preview)
	}
	return pageReply(ctx, page)
}

func (r *request) index(b *board.Board) (*findings.Index, error) {
	if index, ready := r.snapshot.ReadyIndex(b); ready {
		return index, nil
	}
	resume := r.releasePermit()
	defer resume()
	return r.snapshot.Index(r.ctx, b)
}

func (r *request) isAPI() bool { return strings.HasPrefix(r.link.Path, route.API) }

func (s *Server) readRequest(c echo.Context) (*request, error) {
	address, err := route.Parse(c.Request().URL)
	if err != nil {
		return nil, err
	}
	// A token that strays onto a public address must not be written into a page that others get.
	if !strings.HasPrefix(c.Path(), route.SubmissionPath("")) && !strings.HasPrefix(c.Path(), route.StudyPath(":submission")) {
		address = address.Respell(route.Token, "")
	}
	// The snapshot comes second, so that it has every data set that the progress counts as done.
	openData, err := s.openDataProgress(c)
	if err != nil {
		return nil, err
	}
	snapshot, err := s.Catalog.Snapshot(c.Request().Context())
	if err != nil {
		return nil, err
	}
	r := &request{
		lines: &s.lines, snapshot: snapshot, link: address,
		params: pathParams(c), origin: s.origin(c), pages: s.pages, openData: openData,
		previewHosts: s.Previews.Hosts, answeringHosts: s.Previews.Answering(),
	}
	r.ctx = cache.WithRank(c.Request().Context(), r.rank(c.Request().Context()))
	return r, nil
}

// pathParams unescapes the route's parameters. Echo leaves them escaped exactly when the path needed a RawPath.
func pathParams(c echo.Context) map[string]string {
	params := map[string]string{}
	for _, name := range c.ParamNames() {
		params[name] = c.Param(name)
		if plain, err := url.PathUnescape(params[name]); err == nil && c.Request().URL.RawPath != "" {
			params[name] = plain
		}
	}
	return params
}

func (r *request) isCSV() bool { return r.isAPI() && strings.HasSuffix(r.link.Path, ".csv") }
