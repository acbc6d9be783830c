package web

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/correction"
	"cultureboard/internal/publish"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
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
	if c.Subject == benchmark.AboutSample {
		link, err := r.hidingLink(c.EntryID, c.Prompt, c.Sample)
		return components.AdminCorrectionPage(admin, on, c, components.CorrectionPreview{}, link), err
	}
	samplesLink, err := r.offendingSamplesLink(on, c)
	if err != nil {
		return nil, err
	}
	if c.Status == benchmark.Released {
		return components.AdminCorrectionPage(admin, on, c, components.CorrectionPreview{}, samplesLink), nil
	}
	preview, err := s.Corrections.PreviewOne(r.ctx, on, c)
	shown, err := showPreview(preview, err, countryOf(on.Benchmark, c))
	return components.AdminCorrectionPage(admin, on, c, shown, samplesLink), err
}

// offendingSamplesLink leads to the visible samples in which a model has a descriptor that a reader finds offensive, or is "".
// No correction reaches those: it changes only the benchmark.
func (r *request) offendingSamplesLink(on *board.Board, c benchmark.Correction) (string, error) {
	if c.Verdict != benchmark.Offensive || c.Subject != benchmark.AboutReference {
		return "", nil
	}
	index, err := r.snapshot.Index(r.ctx, on)
	if err != nil {
		return "", err
	}
	const kind = "hallucinated"
	if _, err := index.FindMerged(kind, c.Dimension, c.Text); benchmark.CodeOf(err) == benchmark.NotFound {
		return "", nil
	} else if err != nil {
		return "", err
	}
	link := route.Link{Path: route.BoardPath(c.BenchmarkID, route.Finding)}.With(route.Wordings, route.MergedWordings)
	return link.With(route.Kind, kind).With(route.Dimension, c.Dimension).With(route.Descriptor, c.Text).String(), nil
}

func (s *Server) acceptCorrection(r *request, form echo.Context, given adminInput) (string, error) {
	c, on, err := s.correctionOf(r)
	if err != nil {
		return "", err
	}
	next := route.Review + route.BoardPath(c.BenchmarkID, "")
	if c.Subject == benchmark.AboutSample {
		next = route.Review
	}
	accept, withoutCredit := s.Corrections.Accept, isTicked(form, "leave_credit_off")
	if withoutCredit {
		accept = s.Corrections.AcceptWithoutCredit
	}
	return next, unlessDone(accept(r.ctx, on, c, given.maintainer), func() (bool, error) {
		now, err := s.Corrections.Find(r.ctx, c.ID)
		return now.Status == benchmark.Accepted && (!withoutCredit || now.Credit == ""), err
	})
}

func (s *Server) leaveCreditOff(r *request, _ echo.Context, given adminInput) (string, error) {
	c, err := s.Corrections.Find(r.ctx, r.params["correction"])
	if err != nil {
		return "", err
	}
	return route.Review + route.BoardPath(c.BenchmarkID, ""), s.Corrections.LeaveCreditOff(r.ctx, c.ID, given.maintainer)
}

func (s *Server) declineCorrection(r *request, _ echo.Context, given adminInput) (string, error) {
	c, _, err := s.correctionOf(r)
	if err != nil {
		return "", err
	}
	return route.Review, unlessDone(s.Corrections.Decline(r.ctx, c, given.maintainer), func() (bool, error) {
		now, err := s.Corrections.Find(r.ctx, c.ID)
		return now.Status == benchmark.Declined, err
	})
}

func (s *Server) adminBenchmarkPage(r *request, admin components.Admin) (templ.Component, error) {
	on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], catalog.Pin{})
	if err != nil {
		return nil, err
	}
	facts := components.AdminBenchmark{Board: on, NextLabel: correction.NextLabel(on.Benchmark.Version)}
	facts.Entries = headlineRows(on)
	if facts.Study, err = s.Store.StudyOfBenchmark(r.ctx, on.Benchmark.ID); err != nil {
		return nil, err
	}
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

// headlineRows has every entry, also a paper's figures that the leaderboard shows only on another entry's page.
func headlineRows(on *board.Board) []*board.Row {
	entries := on.Entries()
	rows := make([]*board.Row, len(entries))
	for i, result := range on.Column(entries, on.DefaultQuery().Figure, board.Filter{}, board.NoIntervals) {
		rows[i] = &board.Row{Entry: entries[i], Result: result, Coverage: on.Coverage(entries[i])}
	}
	return rows
}

func (s *Server) release(r *request, c echo.Context, given adminInput) (string, error) {
	on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], catalog.Pin{})
	if err != nil {
		return "", err
	}
	label, seen := c.FormValue("label"), c.FormValue("seen")
	err = s.Corrections.Release(r.ctx, on, label, seen, given.maintainer)
	return route.Review + route.BoardPath(on.Benchmark.ID, ""), unlessDone(err, func() (bool, error) {
		released, err := s.Corrections.ReleasedIn(r.ctx, on.Benchmark.ID, text.CollapseSpace(label))
		return len(released) > 0 && correction.Digest(released) == seen, err
	})
}

func (s *Server) cancelVersion(r *request, c echo.Context, given adminInput) (string, error) {
	on, err := r.snapshot.Board(r.ctx, r.params["benchmark"], catalog.Pin{})
	if err != nil {
		return "", err
	}
	id, label := on.Benchmark.ID, c.FormValue("label")
	_, err = s.Publisher.Cancel(r.ctx, id, label, given.maintainer)
	isGone := benchmark.CodeOf(err) == benchmark.NotFound
	return route.Review + route.BoardPath(id, ""), unlessDone(err, func() (bool, error) {
		events, err := s.Store.AuditLogOf(r.ctx, id)
		return isGone && hasEvent(events, publish.CancelledVersion, label), err
	})
}
