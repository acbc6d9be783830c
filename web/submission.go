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
func (s *Server) submissionView(r *request, sub benchmark.Submission) (submissionView view.Submission, err error) {
	submissionView = view.Submission{Submission: sub, Link: r.link, Origin: r.origin}
	if submissionView.Events, err = s.Store.AuditLogOf(r.ctx, sub.ID); err != nil {
		return submissionView, err
	}
	if submissionView.Board, err = r.snapshot.BoardAt(r.ctx, r.snapshot.History(sub.BenchmarkID).Head()); err != nil || sub.EntryID == "" {
		return submissionView, err
	}
	if r.private, err = r.snapshot.Private(r.ctx, sub); err != nil {
		return submissionView, err
	}
	if submissionView.View, _, err = r.entryView(); err != nil {
		return submissionView, err
	}
	submissionView.Table = r.private.Joined().Table(submissionView.View.Query, board.WideIntervals)
	submissionView.Row = submissionView.Table.Row(sub.EntryID)
	return submissionView, nil
}

func (s *Server) showSubmission(r *request, c echo.Context) error {
	sub, err := s.readable(r, c)
	// Most scoring is over in a moment, and is worth waiting for.
	for deadline := time.Now().Add(2 * time.Second); err == nil && sub.Status == benchmark.Scoring && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		sub, err = s.Submissions.Find(r.ctx, sub.ID)
	}
	if err != nil {
		return err
	}
	shown, err := s.submissionView(r, sub)
	if err != nil {
		return err
	}
	if sub.Status == benchmark.Scoring {
		c.Response().Header().Set("Refresh", "2")
	}
	facts := components.SubmissionFacts{Submission: shown}
	if v := shown.View; v != nil {
		facts.Profile = v.Board.Profile(v.Entry, v.Query)
		if facts.Failures, err = r.commonestFailures(v); err != nil {
			return err
		}
	}
	return show(c, http.StatusOK, components.SubmissionPage(facts))
}

func (s *Server) fromSubmitterForm(do submitterAction) handlerFunc {
	return func(r *request, c echo.Context) error {
		if err := s.asSubmitter(r, c, do); err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, r.link.To(route.SubmissionPath(r.params["submission"])).String())
	}
}
