package web

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
)

// handlerFunc answers one request by itself.
type handlerFunc = func(*request, echo.Context) error

// uncached sends an answer without keeping it.
func uncached(answer replyFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		made, err := answer(r)
		if err != nil {
			return err
		}
		if made.redirect != "" {
			return c.Redirect(http.StatusSeeOther, made.redirect)
		}
		return c.Blob(http.StatusOK, made.contentType, made.body)
	}
}

func show(c echo.Context, status int, page templ.Component) error {
	made, err := pageReply(c.Request().Context(), page)
	if err != nil {
		return err
	}
	return c.Blob(status, made.contentType, made.body)
}

func noContent(_ *request, c echo.Context) error { return c.NoContent(http.StatusNoContent) }

// refusal turns an error into what a form shows above the fields that it kept. A fault of ours is not ok.
func refusal(c echo.Context, err error) (status int, said components.Refusal, ok bool) {
	status, detail := describe(err)
	if status == http.StatusInternalServerError {
		return status, said, false
	}
	adviseRetry(c, status, err)
	return status, components.Refusal{Message: detail, Problems: problemsOf(err)}, true
}

// noStore keeps an answer out of every cache and search engine.
func noStore(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		if c.Path() != "/submit" {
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
