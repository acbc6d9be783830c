package web

import (
	"fmt"
	"strings"

	"github.com/labstack/echo/v4"
)

// contentPolicy lets a page load only our own files, and run no inline script or style.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; media-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func securityHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, contentPolicy)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		return next(c)
	}
}

// trimTrailingSlash serves /countries/ as /countries. Echo's own leaves the escaped path behind.
func trimTrailingSlash(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if address := c.Request().URL; len(address.Path) > 1 && strings.HasSuffix(address.EscapedPath(), "/") {
			address.Path, address.RawPath = strings.TrimSuffix(address.Path, "/"), strings.TrimSuffix(address.RawPath, "/")
		}
		return next(c)
	}
}

func withStack(_ echo.Context, cause error, stack []byte) error {
	return fmt.Errorf("panic: %v\n%s", cause, stack) //nolint:errorlint // a panic is never an error for users, whatever it holds
}
