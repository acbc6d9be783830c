package web

import (
	"cmp"
	"crypto/rand"
	"net/http"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/lists"
	"cultureboard/internal/record"
	"cultureboard/internal/route"
	"cultureboard/internal/submission"
)

// submitForm is a blank form for the benchmark that was asked for. That is found as an upload's is, in any case.
func (s *Server) submitForm(r *request, asked string) (components.SubmitForm, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	if err != nil {
		return components.SubmitForm{}, err
	}
	form := components.SubmitForm{Asked: asked, Key: rand.Text(), UploadBytes: s.UploadBytes}
	ids := record.NewChoices("benchmark", lists.Map(boards, func(b *board.Board) string { return b.Benchmark.ID })...)
	at, known := ids.Find(asked)
	for i, on := range boards {
		isAsked := known && i == at
		if len(on.Benchmark.Prompts) == 0 {
			if isAsked {
				form.Promptless = on
			}
			continue
		}
		guide := s.Submissions.Guide(on, r.origin)
		form.Guides = append(form.Guides, guide)
		if isAsked {
			form.Chosen = &guide
		}
	}
	return form, nil
}

func (s *Server) showSubmitForm(r *request, c echo.Context) error {
	form, err := inTurn(r, func(r *request) (components.SubmitForm, error) { return s.submitForm(r, r.link.Get(route.Benchmark)) })
	switch {
	case err != nil:
		return err
	case form.AskedForUnknown():
		return show(c, http.StatusNotFound, components.SubmitPage(form, components.ProgramFacts{}))
	case form.Chosen == nil && form.Promptless == nil:
		return show(c, http.StatusOK, components.SubmitPage(form, components.ProgramFacts{}))
	}
	program, err := s.Program.facts()
	switch {
	case err != nil:
		return err
	case form.Chosen == nil:
		return show(c, http.StatusOK, components.SubmitPage(form, program))
	}
	return show(c, http.StatusOK, components.SubmitStepsPage(form, program))
}

// submit is the one path of the form and the API. The request holds what was typed even where there is an error.
func (s *Server) submit(c echo.Context) (request submission.Request, receipt submission.Receipt, err error) {
	request = submission.Request{Key: c.Request().Header.Get("Idempotency-Key"), Address: clientOf(c)}
	d := &request.Details
	form := uploadForm{
		files: []string{"results"}, usage: "send a multipart form with the fields benchmark, model and results",
		fields: map[string]*string{
			"benchmark": &request.BenchmarkID, "idempotency_key": &request.Key,
			"model": &d.Model, "variant": &d.Variant,
			"organisation": &d.Organisation, "url": &d.URL, "judge": &d.Judge, "notes": &d.Notes,
			"relationship": &d.Relationship, "contact": &d.Contact, "encoding": &request.Encoding,
		},
	}
	err = s.withUpload(c, form, func(files map[string]intake.File) (err error) {
		if file, isGiven := files["results"]; isGiven {
			request.File, request.Digest = &file, file.Digest
		}
		receipt, err = s.Submissions.Accept(c.Request().Context(), request)
		return err
	})
	return request, receipt, err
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
	form, err := s.submitForm(r, typed.BenchmarkID)
	if !ok || err != nil {
		return failure
	}
	form.Encoding = typed.Encoding
	form.Details, form.Refusal, form.Key = typed.Details, refusal, cmp.Or(typed.Key, form.Key)
	return show(c, status, components.SubmitRefusedPage(form))
}
