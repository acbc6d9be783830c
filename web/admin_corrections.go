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

// correctionPreview says what some corrections would do to a board, or why they cannot be made.
func (s *Server) correctionPreview(r *request, on *board.Board, corrections []benchmark.Correction) (components.CorrectionPreview, error) {
	preview, err := s.Corrections.Preview(r.ctx, on, corrections)
	shown := components.CorrectionPreview{Unknown: preview.Unknown}
	for _, effect := range preview.Effects {
		shown.Effects = append(shown.Effects, effect.Said)
	}
	if benchmark.CodeOf(err) != "" {
		_, shown.Refused = describe(err)
		return shown, nil
	}
	if preview.After != nil {
		country := ""
		if at, found := on.Benchmark.PromptIndex(corrections[0].Prompt); found && len(corrections) == 1 {
			country = on.Benchmark.Prompts[at].Country
		}
		shown.Movement = board.Move(on, preview.After, country)
	}
	return shown, err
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
	var shown components.CorrectionPreview
	if c.Subject != benchmark.AboutSample && c.Status != benchmark.Released {
		shown, err = s.correctionPreview(r, on, []benchmark.Correction{c})
	}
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
		facts.Preview, err = s.correctionPreview(r, on, facts.Accepted)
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
