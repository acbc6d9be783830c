package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/route"
)

// showPreview says what some corrections would do to a board, or why they cannot be made. Country may be "".
func showPreview(preview correction.Preview, err error, country string) (components.CorrectionPreview, error) {
	shown := components.CorrectionPreview{Unknown: preview.Unknown, Others: preview.Others}
	for _, effect := range preview.Effects {
		if effect.Said != "" {
			shown.Effects = append(shown.Effects, effect.Said)
		}
	}
	if benchmark.CodeOf(err) != "" {
		_, shown.Refused = describe(err)
		return shown, nil
	}
	if preview.After != nil {
		shown.Movement = board.Move(preview.Before, preview.After, country)
	}
	return shown, err
}

// countryOf is the country whose figures a preview shows beside the overall ones. It is "" unless there is one correction.
func countryOf(b *benchmark.Benchmark, corrections ...benchmark.Correction) string {
	if at, found := b.PromptIndex(corrections[0].Prompt); found && len(corrections) == 1 {
		return b.Prompts[at].Country
	}
	return ""
}

func (s *Server) correctionOf(r *request) (benchmark.Correction, *board.Board, error) {
	c, err := s.Corrections.Find(r.ctx, r.params["correction"])
	if err != nil {
		return c, nil, err
	}
	on, err := r.snapshot.Board(r.ctx, c.BenchmarkID, catalog.Pin{})
	return c, on, err
}

func (s *Server) correctionPage(r *request, admin components.Admin) (templ.Component, error) {
	c, on, err := s.correctionOf(r)
	if err != nil {
		return nil, err
	}
	if c.Subject == benchmark.AboutSample || c.Status == benchmark.Released {
		return components.AdminCorrectionPage(admin, on, c, components.CorrectionPreview{}), nil
	}
	preview, err := s.Corrections.PreviewOne(r.ctx, on, c)
	shown, err := showPreview(preview, err, countryOf(on.Benchmark, c))
	return components.AdminCorrectionPage(admin, on, c, shown), err
}

func (s *Server) acceptCorrection(r *request, _ echo.Context, given adminInput) (string, error) {
	c, on, err := s.correctionOf(r)
	if err != nil {
		return "", err
	}
	next := route.Review + route.BoardPath(c.BenchmarkID, "")
	if c.Subject == benchmark.AboutSample {
		next = route.Review
	}
	return next, s.Corrections.Accept(r.ctx, on, c, given.maintainer)
}

func (s *Server) declineCorrection(r *request, _ echo.Context, given adminInput) (string, error) {
	c, _, err := s.correctionOf(r)
	if err != nil {
		return "", err
	}
	return route.Review, s.Corrections.Decline(r.ctx, c, given.maintainer)
}

func (s *Server) adminBenchmarkPage(r *request, admin components.Admin) (templ.Component, error) {
	on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], catalog.Pin{})
	if err != nil {
		return nil, err
	}
	facts := components.AdminBenchmark{Board: on, NextLabel: correction.NextLabel(on.Benchmark.Version)}
	if facts.Pending, err = s.Publisher.Pending(r.ctx, on.Benchmark.ID); err != nil {
		return nil, err
	}
	if facts.Accepted, err = s.Corrections.Accepted(r.ctx, on.Benchmark.ID); err == nil && len(facts.Accepted) > 0 {
		facts.Digest = correction.Digest(facts.Accepted)
		preview, refusal := s.Corrections.Preview(r.ctx, on, facts.Accepted)
		facts.Preview, err = showPreview(preview, refusal, countryOf(on.Benchmark, facts.Accepted...))
	}
	return components.AdminBenchmarkPage(admin, facts), err
}

func (s *Server) release(r *request, c echo.Context, given adminInput) (string, error) {
	on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], catalog.Pin{})
	if err != nil {
		return "", err
	}
	err = s.Corrections.Release(r.ctx, on, c.FormValue("label"), c.FormValue("seen"), given.maintainer)
	return route.Review + route.BoardPath(on.Benchmark.ID, ""), err
}

func (s *Server) cancelVersion(r *request, c echo.Context, given adminInput) (string, error) {
	on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], catalog.Pin{})
	if err != nil {
		return "", err
	}
	_, err = s.Publisher.Cancel(r.ctx, on.Benchmark.ID, c.FormValue("label"), given.maintainer)
	return route.Review + route.BoardPath(on.Benchmark.ID, ""), err
}
