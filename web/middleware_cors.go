package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/route"
)

// allowReadingFromAnywhere lets other sites' scripts read the API, errors included. They can send it no token, and
// read no answer to anything but GET and HEAD. Echo's own middleware would open those answers too.
func allowReadingFromAnywhere(next echo.HandlerFunc) echo.HandlerFunc {
	reads := func(method string) bool { return method == http.MethodGet || method == http.MethodHead }
	return func(c echo.Context) error {
		r, header := c.Request(), c.Response().Header()
		switch {
		case !strings.HasPrefix(r.URL.Path, route.API+"/"):
		case reads(r.Method):
			header.Set(echo.HeaderAccessControlAllowOrigin, "*")
			header.Set(echo.HeaderAccessControlExposeHeaders, "ETag, Retry-After, Content-Disposition")
		case r.Method == http.MethodOptions && reads(r.Header.Get(echo.HeaderAccessControlRequestMethod)):
			header.Set(echo.HeaderAccessControlAllowOrigin, "*")
			header.Set(echo.HeaderAccessControlAllowMethods, "GET, HEAD")
			header.Set(echo.HeaderAccessControlAllowHeaders, "If-None-Match")
			header.Set(echo.HeaderAccessControlMaxAge, "86400")
			return c.NoContent(http.StatusNoContent)
		}
		return next(c)
	}
}
