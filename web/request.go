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
	ctx      context.Context
	snapshot *catalog.Snapshot
	link     route.Link
	params   map[string]string
	// slots is where the request holds a turn, if it does.
	slots chan struct{}
	// private is set on a submission's pages, whose answers are never kept.
	private *catalog.Private
	// origin is the site's scheme and host.
	origin string
}

type replyFunc func(*request) (reply, error)

func (r *request) page(page templ.Component) (reply, error) { return pageReply(r.ctx, page) }

// releaseSlot gives up the request's turn while it waits for work in the background, which can take seconds after
// a start and must not hold up pages that do not need it.
func (r *request) releaseSlot() (resume func()) {
	if r.slots == nil {
		return func() {}
	}
	<-r.slots
	return func() { r.slots <- struct{}{} }
}

func (r *request) index(b *board.Board) (*findings.Index, error) {
	if index, ready := r.snapshot.ReadyIndex(b); ready {
		return index, nil
	}
	defer r.releaseSlot()()
	return r.snapshot.Index(r.ctx, b)
}

func (r *request) isAPI() bool { return strings.HasPrefix(r.link.Path, route.API) }

// notReady carries a pending reply past the cache, which keeps no errors.
type notReady struct{ reply }

func (*notReady) Error() string { return "not ready" }

type replyKey struct {
	generation      int64
	origin, address string
}

// withCache serves an answer that is the same for everyone until the boards change.
func (s *Server) withCache(answer replyFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx := c.Request().Context()
		r, err := s.readRequest(c)
		if err != nil {
			return err
		}
		cached, err := s.replies.Get(ctx, replyKey{r.snapshot.Generation, r.origin, r.link.String()}, func(detached context.Context) (*cachedReply, error) {
			s.slots <- struct{}{}
			defer func() { <-s.slots }()
			r.ctx, r.slots = detached, s.slots
			made, err := answer(r)
			if err != nil {
				return nil, err
			}
			if made.pending {
				return nil, &notReady{made}
			}
			return newCachedReply(made)
		})
		if early, ok := errors.AsType[*notReady](err); ok {
			c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
			c.Response().Header().Set(echo.HeaderRetryAfter, "5")
			return c.Blob(http.StatusAccepted, early.contentType, early.body)
		} else if err != nil {
			return err
		}
		if cached.redirect != "" {
			return c.Redirect(http.StatusSeeOther, cached.redirect)
		}
		return cached.send(c, "no-cache")
	}
}

// withRequest serves an answer that is too large to keep.
func (s *Server) withRequest(send func(*request, echo.Context) error) echo.HandlerFunc {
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
	snapshot, err := s.Catalog.Snapshot(c.Request().Context())
	return &request{ctx: c.Request().Context(), snapshot: snapshot, link: address, params: pathParams(c), origin: s.origin(c)}, err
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
