package web

import (
	"bytes"
	"crypto/rand"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake"
	"cultureboard/internal/route"
	"cultureboard/internal/submission"
)

func (s *Server) submitForm(r *request) (components.SubmitForm, error) {
	boards, err := r.snapshot.Boards(r.ctx)
	return components.SubmitForm{
		Boards:    slices.DeleteFunc(boards, func(b *board.Board) bool { return len(b.Benchmark.Prompts) == 0 }),
		Benchmark: r.link.Get(route.Benchmark), Key: rand.Text(), Origin: r.origin, UploadBytes: s.UploadBytes, HasEmbedder: s.Submissions.Tools.Embedder != nil,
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
	status, said, ok := refusal(c, failure)
	form, err := s.submitForm(r)
	if !ok || err != nil {
		return failure
	}
	form.Benchmark, form.Details, form.Refusal = typed.BenchmarkID, typed.Details, said
	if typed.Key != "" {
		form.Key = typed.Key
	}
	return show(c, status, components.SubmitPage(form))
}

type receiptDocument struct {
	ID       string              `json:"id"`
	Token    string              `json:"token"`
	Status   benchmark.Status    `json:"status"`
	URL      string              `json:"url"`
	Warnings []benchmark.Problem `json:"warnings,omitempty"`
}

func (s *Server) postSubmission(c echo.Context) error {
	_, receipt, err := s.submit(c)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, route.API+route.SubmissionPath(receipt.ID))
	return c.JSON(http.StatusAccepted, receiptDocument{receipt.ID, receipt.Token, receipt.Status, s.origin(c) + privateLink(receipt), receipt.Warnings})
}

// template is a results file with the benchmark's own ids and no evidence.
func template(format string) replyFunc {
	return func(r *request) (reply, error) {
		on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], r.pin())
		if err != nil {
			return reply{}, err
		}
		b := *on.Benchmark
		if len(b.Prompts) == 0 {
			return reply{}, benchmark.Errorf(benchmark.NotFound, "this version of %s has no prompts, so it has no template", b.ID)
		}
		if b.Restricted {
			b.Prompts = slices.Clone(b.Prompts)
			for i := range b.Prompts {
				prompt := &b.Prompts[i]
				prompt.Text, prompt.Questions = "", slices.Clone(prompt.Questions)
				for q := range prompt.Questions {
					prompt.Questions[q].Text = ""
				}
			}
		}
		var body bytes.Buffer
		err = intake.WriteTemplate(&body, &b, format)
		contentType := map[string]string{"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl"}[format]
		return reply{contentType: contentType, body: body.Bytes(), filename: b.ID + "-template." + format}, err
	}
}
