package web

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/publish"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// problemDocument is an error as RFC 9457 lays it out.
type problemDocument struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Errors lists the problems of a file or a form, each cause once, and ErrorCount counts them all.
	Errors     []benchmark.Problem `json:"errors,omitempty"`
	ErrorCount int                 `json:"error_count,omitempty"`
	// CheckedAgainst is a benchmark and its version, and Notes say what else may explain the errors.
	CheckedAgainst string   `json:"checked_against,omitempty"`
	Notes          []string `json:"notes,omitempty"`
}

var statusOfCode = map[benchmark.Code]int{
	benchmark.Invalid:      http.StatusBadRequest,
	benchmark.NotFound:     http.StatusNotFound,
	benchmark.Gone:         http.StatusGone,
	benchmark.Forbidden:    http.StatusForbidden,
	benchmark.Unauthorised: http.StatusUnauthorized,
	benchmark.TooLarge:     http.StatusRequestEntityTooLarge,
	benchmark.TooMany:      http.StatusTooManyRequests,
	benchmark.Conflict:     http.StatusConflict,
	benchmark.Unavailable:  http.StatusServiceUnavailable,
}

// describe is the one place where errors become statuses. What it does not know, users do not see.
func describe(err error) (status int, detail string) {
	if known, ok := errors.AsType[*benchmark.Error](err); ok {
		return statusOfCode[known.Code], text.Sentence(text.Upper(known.Message))
	}
	if problems, ok := errors.AsType[*benchmark.Problems](err); ok {
		return http.StatusUnprocessableEntity, text.Upper(problems.Summary()) + ". Nothing was stored."
	}
	if publish.IsOutage(err) || errors.Is(err, context.DeadlineExceeded) {
		return http.StatusServiceUnavailable, "The site cannot reach or write to its storage just now. Nothing that it has accepted is lost; please try again in a minute."
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok && routing.Code < http.StatusInternalServerError {
		if routing.Code == http.StatusNotFound {
			return routing.Code, "There is nothing at this address."
		}
		return routing.Code, text.Sentence(http.StatusText(routing.Code))
	}
	return http.StatusInternalServerError, "Something went wrong on our side. It has been logged; please try again."
}

func (s *Server) handleError(err error, c echo.Context) {
	r := c.Request()
	if errors.Is(err, context.Canceled) && r.Context().Err() != nil {
		return
	}
	status, detail := describe(err)
	// A refusal that says when to come back is the site working as it should.
	if known, ok := errors.AsType[*benchmark.Error](err); status >= http.StatusInternalServerError && (!ok || known.RetryAfter == 0) {
		s.Log.ErrorContext(r.Context(), "request failed", "id", requestID(c), "route", c.Path(), "error", err)
	}
	if c.Response().Committed {
		return
	}
	adviseRetry(c, status, err)
	problems := problemsOf(err)
	var answer reply
	if strings.HasPrefix(r.URL.Path, "/api/") {
		answer, err = jsonReply(problemDocument{
			Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail, Errors: problems.List,
			ErrorCount: problems.Count, CheckedAgainst: problems.Against, Notes: problems.Notes,
		})
		answer.contentType = "application/problem+json"
	} else {
		failure := components.ErrorFacts{Status: status, Detail: detail, Problems: problems}
		filtered := r.Method == http.MethodGet && c.Path() != "" && r.URL.RawQuery != ""
		if filtered && status < http.StatusInternalServerError && !r.URL.Query().Has(string(route.Token)) {
			failure.Unfiltered = "/" + strings.TrimLeft(r.URL.EscapedPath(), "/")
		}
		answer, err = pageReply(r.Context(), components.ErrorPage(failure))
	}
	if err == nil {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		err = c.Blob(status, answer.contentType, answer.body)
	}
	if err != nil {
		s.Log.DebugContext(r.Context(), "cannot send an error", "error", err)
	}
}

// problemsOf is empty for an error that lists none.
func problemsOf(err error) *benchmark.Problems {
	if problems, ok := errors.AsType[*benchmark.Problems](err); ok {
		return problems
	}
	return &benchmark.Problems{}
}

func adviseRetry(c echo.Context, status int, err error) {
	header := c.Response().Header()
	switch known, ok := errors.AsType[*benchmark.Error](err); {
	case ok && known.RetryAfter > 0:
		header.Set(echo.HeaderRetryAfter, strconv.Itoa(int(math.Ceil(known.RetryAfter.Seconds()))))
	case status == http.StatusServiceUnavailable:
		header.Set(echo.HeaderRetryAfter, "30")
	case status == http.StatusUnauthorized:
		header.Set(echo.HeaderWWWAuthenticate, "Bearer")
	}
}

// formError turns an error into what a form shows above what was typed. For a fault of ours, ok is false.
func formError(c echo.Context, err error) (status int, refusal components.FormError, ok bool) {
	status, detail := describe(err)
	if status == http.StatusInternalServerError {
		return status, refusal, false
	}
	adviseRetry(c, status, err)
	return status, components.FormError{Message: detail, Problems: problemsOf(err)}, true
}

func withStack(_ echo.Context, cause error, stack []byte) error {
	return fmt.Errorf("panic: %v\n%s", cause, stack) //nolint:errorlint // a panic is never an error for users, whatever it holds
}
