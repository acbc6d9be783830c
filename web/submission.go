package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

// submissionView gathers what is known of a submission. It has no View until it is scored.
func (s *Server) submissionView(r *request, sub benchmark.Submission) (shown view.Submission, err error) {
	shown = view.Submission{Submission: sub, Link: r.link, Origin: r.origin}
	if shown.Events, err = s.Store.AuditLogOf(r.ctx, sub.ID); err != nil {
		return shown, err
	}
	if shown.Board, err = r.snapshot.BoardAt(r.ctx, r.snapshot.History(sub.BenchmarkID).Head()); err != nil || sub.EntryID == "" {
		return shown, err
	}
	if r.private, err = r.snapshot.Private(r.ctx, sub); err != nil {
		return shown, err
	}
	if shown.View, err = r.entryView(); err != nil {
		return shown, err
	}
	shown.View.Page = r.pages[0] // its own page stands where the leaderboard would
	shown.Table = r.private.Table(shown.View.Query, board.WideIntervals)
	shown.Row = shown.Table.Row(sub.EntryID)
	return shown, nil
}

func (s *Server) showSubmission(r *request, c echo.Context) error {
	sub, err := s.visibleSubmission(r, c)
	if err != nil {
		return err
	}
	if sub.IsStudy() {
		return backToStudy(r, c)
	}
	if sub, err = s.awaitScoring(r, c, sub); err != nil {
		return err
	}
	facts, err := inTurn(r, func(r *request) (components.SubmissionFacts, error) { return s.submissionFacts(r, sub) })
	if err != nil {
		return err
	}
	return show(c, http.StatusOK, components.SubmissionPage(facts))
}

// awaitScoring waits a moment, in which most scoring is over. Failing that, it has the browser look again.
func (s *Server) awaitScoring(r *request, c echo.Context,
	sub benchmark.Submission) (_ benchmark.Submission, err error) {
	for deadline := time.Now().Add(2 * time.Second); err == nil && sub.Status == benchmark.Scoring && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		sub, err = s.Submissions.Find(r.ctx, sub.ID)
	}
	if sub.Status == benchmark.Scoring {
		c.Response().Header().Set("Refresh", "2")
	}
	return sub, err
}

func (s *Server) submissionFacts(r *request, sub benchmark.Submission) (facts components.SubmissionFacts, err error) {
	if facts.Submission, err = s.submissionView(r, sub); err != nil {
		return facts, err
	}
	facts.Private = r.private
	if v := facts.Submission.View; v != nil {
		facts.Profile = v.Board.Profile(v.Entry, v.Query)
		facts.Failures, err = r.commonestFailures(v)
	}
	return facts, err
}

func backToSubmission(r *request, c echo.Context) error {
	return c.Redirect(http.StatusSeeOther, r.link.To(route.SubmissionPath(r.params["submission"])).String())
}
