package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// Drain tells load balancers to send no more readers here.
func (s *Server) Drain() { s.draining.Store(true) }

// serveReadiness tells a load balancer whether to send readers here.
func (s *Server) serveReadiness(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	if s.draining.Load() {
		return c.String(http.StatusServiceUnavailable, "shutting down\n")
	}
	if _, err := s.Catalog.Snapshot(c.Request().Context()); err != nil {
		return c.String(http.StatusServiceUnavailable, "the database cannot be reached\n")
	}
	return c.String(http.StatusOK, "ready\n")
}
