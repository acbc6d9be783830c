package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
)

// contentPolicy lets a page load only our own files, and run no inline script or style.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; media-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

var securityHeaders = middleware.SecureWithConfig(middleware.SecureConfig{
	ContentSecurityPolicy: contentPolicy, ContentTypeNosniff: "nosniff", ReferrerPolicy: "same-origin",
})

// noStore keeps an answer out of every cache and search engine.
func noStore(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		if c.Path() != route.Submit && c.Path() != route.NewStudy {
			c.Response().Header().Set("X-Robots-Tag", "noindex")
		}
		return next(c)
	}
}

// sameOrigin refuses a form that another site made the browser send.
func sameOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	protection := http.NewCrossOriginProtection()
	return func(c echo.Context) error {
		if protection.Check(c.Request()) != nil {
			return benchmark.Errorf(benchmark.Forbidden, "this form was sent from another site, so nothing was done")
		}
		return next(c)
	}
}

// smallBody bounds a request that carries no file.
func smallBody(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		const largest = 128 << 10
		if c.Request().ContentLength > largest {
			return benchmark.Errorf(benchmark.TooLarge, "the request is over the limit of 128 KiB for a form without a file")
		}
		c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, largest)
		return next(c)
	}
}
