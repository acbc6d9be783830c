package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
)

// request is all that a public answer may depend on, which is what makes it safe to keep and to share.
type request struct {
	ctx    context.Context
	site   *catalog.Site
	link   route.Link
	params map[string]string
	// working is where the request holds a turn, if it does.
	working chan struct{}
	// private is set on a submission's pages, whose answers are never kept.
	private *catalog.Private
	// origin is the site's scheme and host.
	origin string
}

type answerer func(*request) (reply, error)

func (r *request) page(page templ.Component) (reply, error) { return pageReply(r.ctx, page) }

// standAside gives up the request's turn while it waits for work in the background, which can take seconds after
// a start and must not hold up pages that do not need it.
func (r *request) standAside() (resume func()) {
	if r.working == nil {
		return func() {}
	}
	<-r.working
	return func() { r.working <- struct{}{} }
}

func (r *request) index(b *board.Board) (*findings.Index, error) {
	if index, ready := r.site.ReadyIndex(b); ready {
		return index, nil
	}
	defer r.standAside()()
	return r.site.Index(r.ctx, b)
}

func (r *request) isAPI() bool { return strings.HasPrefix(r.link.Path, route.API) }

// notReady carries a pending reply past the cache, which keeps no errors.
type notReady struct{ reply }

func (*notReady) Error() string { return "not ready" }

type replyKey struct {
	generation      int64
	origin, address string
}

// public serves an answer that is the same for everyone until the boards change.
func (s *Server) public(answer answerer) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx := c.Request().Context()
		r, err := s.readRequest(c)
		if err != nil {
			return err
		}
		kept, err := s.replies.Get(ctx, replyKey{r.site.Generation, r.origin, r.link.String()}, func(detached context.Context) (*keptReply, error) {
			s.working <- struct{}{}
			defer func() { <-s.working }()
			r.ctx, r.working = detached, s.working
			made, err := answer(r)
			if err != nil {
				return nil, err
			}
			if made.pending {
				return nil, &notReady{made}
			}
			return keep(made)
		})
		if early, ok := errors.AsType[*notReady](err); ok {
			c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
			c.Response().Header().Set(echo.HeaderRetryAfter, "5")
			return c.Blob(http.StatusAccepted, early.contentType, early.body)
		} else if err != nil {
			return err
		}
		if kept.redirect != "" {
			return c.Redirect(http.StatusSeeOther, kept.redirect)
		}
		return kept.send(c, "no-cache")
	}
}

// streamed serves an answer that is too large to keep.
func (s *Server) streamed(send func(*request, echo.Context) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, err := s.readRequest(c)
		if err != nil {
			return err
		}
		return send(r, c)
	}
}

func (s *Server) readRequest(c echo.Context) (*request, error) {
	address, err := route.Parse(c.Request().URL)
	if err != nil {
		return nil, err
	}
	// A token that strays onto a public address must not be written into a page that others get.
	if !strings.HasPrefix(c.Path(), route.SubmissionPath("")) {
		address = address.Without(route.Token).With(route.Page, address.Get(route.Page))
	}
	site, err := s.catalog.Site(c.Request().Context())
	return &request{ctx: c.Request().Context(), site: site, link: address, params: pathParams(c), origin: s.origin(c)}, err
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
