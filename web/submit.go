package web

import (
	"crypto/rand"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
	"cultureboard/internal/submission"
)

func (s *Server) submitForm(r *request) (components.SubmitForm, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	return components.SubmitForm{
		Boards:    slices.DeleteFunc(boards, func(b *board.Board) bool { return len(b.Benchmark.Prompts) == 0 }),
		Benchmark: r.link.Get(route.Benchmark), Key: rand.Text(), Origin: r.origin, UploadBytes: s.UploadBytes,
		HasEmbedder: s.Submissions.Tools.Embedder != nil,
	}, err
}

func (s *Server) showSubmitForm(r *request, c echo.Context) error {
	form, err := s.submitForm(r)
	if err != nil {
		return err
	}
	return show(c, http.StatusOK, components.SubmitPage(form))
}

func privateLink(receipt submission.Receipt) string {
	return route.Link{Path: route.SubmissionPath(receipt.ID)}.With(route.Token, receipt.Token).String()
}

func (s *Server) postSubmitForm(r *request, c echo.Context) error {
	typed, receipt, failure := s.submit(c)
	if failure == nil {
		return c.Redirect(http.StatusSeeOther, privateLink(receipt))
	}
	status, refusal, ok := formError(c, failure)
	form, err := s.submitForm(r)
	if !ok || err != nil {
		return failure
	}
	form.Benchmark, form.Details, form.Refusal = typed.BenchmarkID, typed.Details, refusal
	if typed.Key != "" {
		form.Key = typed.Key
	}
	return show(c, status, components.SubmitPage(form))
}
