package web

import (
	"cmp"
	"context"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
)

func bearer(c echo.Context) string {
	scheme, token, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// isMaintainer never looks at the API's cookies, so that no other site can use a maintainer's session.
func (s *Server) isMaintainer(c echo.Context) (bool, error) {
	maintainer, err := s.Maintainers.OfToken(c.Request().Context(), bearer(c))
	if err == nil && maintainer == "" && !strings.HasPrefix(c.Path(), route.API) {
		maintainer, err = s.signedIn(c)
	}
	return maintainer != "", err
}

// visibleSubmission finds the submission that the route names, for whoever has its token or is a maintainer.
func (s *Server) visibleSubmission(r *request, c echo.Context) (benchmark.Submission, error) {
	isMaintainer, err := s.isMaintainer(c)
	if err != nil {
		return benchmark.Submission{}, err
	}
	if isMaintainer {
		return s.anySubmission(r)
	}
	return s.ownSubmission(r, c)
}

// anySubmission finds the submission that the route names, for a maintainer.
func (s *Server) anySubmission(r *request) (benchmark.Submission, error) {
	if err := r.snapshot.RefusePurgedSubmission(r.params["submission"]); err != nil {
		return benchmark.Submission{}, err
	}
	return s.Submissions.Find(r.ctx, r.params["submission"])
}

// ownSubmission finds the submission that the route names, for whoever has its token.
func (s *Server) ownSubmission(r *request, c echo.Context) (benchmark.Submission, error) {
	// The token went with the submission, and the note is public.
	if err := r.snapshot.RefusePurgedSubmission(r.params["submission"]); err != nil {
		return benchmark.Submission{}, err
	}
	token := cmp.Or(bearer(c), r.link.Get(route.Token))
	if token == "" && r.isAPI() {
		return benchmark.Submission{}, benchmark.Errorf(benchmark.Unauthorised,
			"send the submission's token as `Authorization: Bearer TOKEN`")
	}
	return s.Submissions.Open(r.ctx, r.params["submission"], token)
}

// privately lets a board's page show one submission.
func (s *Server) privately(send handlerFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		sub, err := s.visibleSubmission(r, c)
		if err != nil {
			return err
		}
		if r.private, err = r.snapshot.Private(r.ctx, sub); err != nil {
			return err
		}
		return send(r, c)
	}
}

// asSubmitter does something to a submission for whoever has its token, and then answers.
func (s *Server) asSubmitter(do func(context.Context, benchmark.Submission) error, answer handlerFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		sub, err := s.ownSubmission(r, c)
		if err != nil {
			return err
		}
		if err := do(r.ctx, sub); err != nil {
			return err
		}
		return answer(r, c)
	}
}
