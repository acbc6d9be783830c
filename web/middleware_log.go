package web

import (
	"crypto/rand"
	"log/slog"
	"time"

	"github.com/labstack/echo/v4"
)

func requestID(c echo.Context) string { return c.Response().Header().Get(echo.HeaderXRequestID) }

// observe gives a request its id, and logs and counts it. The log has the path but never the query, a header or an
// address, so it holds no token.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		started, id := time.Now(), rand.Text()[:16]
		c.Response().Header().Set(echo.HeaderXRequestID, id)
		if err := next(c); err != nil {
			c.Error(err)
		}
		r, response, took := c.Request(), c.Response(), time.Since(started)
		s.Metrics.observeRequest(c.Path(), response.Status, took)
		s.Log.LogAttrs(r.Context(), slog.LevelInfo, "request", slog.String("id", id),
			slog.String("method", r.Method), slog.String("path", r.URL.Path),
			slog.Int("status", response.Status), slog.Int64("bytes", response.Size), slog.Duration("took", took))
		return nil
	}
}
