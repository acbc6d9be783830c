package web

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// replyFunc makes a whole reply from the request alone, so that it can be cached.
type replyFunc func(*request) (reply, error)

// handlerFunc answers one request by itself.
type handlerFunc = func(*request, echo.Context) error

// notReady carries a pending or partial reply past the cache, which stores no errors.
type notReady struct{ reply }

func (*notReady) Error() string { return "not ready" }

type replyKey struct {
	generation      int64
	origin, address string
	openData        string
	answeringHosts  string
}

// withCache serves an answer that is the same for everyone until the boards change.
func (s *Server) withCache(answer replyFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, err := s.readRequest(c)
		if err != nil {
			return err
		}
		key := replyKey{r.snapshot.Generation, r.origin, r.link.String(), r.openData.Key(), strings.Join(r.answeringHosts, " ")}
		cached, err := s.replies.Get(r.ctx, key, func(shared context.Context) (*cachedReply, error) {
			r.ctx = shared
			return inTurn(r, func(r *request) (*cachedReply, error) {
				made, err := answer(r)
				if err != nil {
					return nil, err
				}
				if made.pending || made.partial {
					return nil, &notReady{made}
				}
				return newCachedReply(made)
			})
		})
		if early, ok := errors.AsType[*notReady](err); ok {
			c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
			if !early.pending {
				return c.Blob(http.StatusOK, early.contentType, early.body)
			}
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

// withRequest serves an answer that is too large or too private to cache.
func (s *Server) withRequest(send handlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, err := s.readRequest(c)
		if err != nil {
			return err
		}
		return send(r, c)
	}
}

// uncached sends an answer without caching it.
func uncached(answer replyFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		made, err := inTurn(r, answer)
		if err != nil {
			return err
		}
		if made.redirect != "" {
			return c.Redirect(http.StatusSeeOther, made.redirect)
		}
		return c.Blob(http.StatusOK, made.contentType, made.body)
	}
}
