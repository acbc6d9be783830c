package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/route"
)

// asInTheAPI makes a download below a submission's page exactly as the API does. A browser cannot follow a link to the
// API's own route, which takes the token only in a header.
func asInTheAPI(send handlerFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		r.link.Path = route.API + r.link.Path
		return send(r, c)
	}
}

// asFile sends a table without caching it, under its file's name if it has one.
func asFile(table replyFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		made, err := inTurn(r, table)
		if err != nil {
			return err
		}
		if made.filename != "" {
			c.Response().Header().Set(echo.HeaderContentDisposition, attachment(made.filename))
		}
		return c.Blob(http.StatusOK, made.contentType, made.body)
	}
}

func privateFailures(r *request) (reply, error) {
	return withView(r.declared(route.Failures), failuresTable)(r)
}
