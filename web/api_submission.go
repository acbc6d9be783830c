package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
)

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
	return c.JSON(http.StatusAccepted, receiptDocument{
		receipt.ID, receipt.Token, receipt.Status, s.origin(c) + privateLink(receipt), receipt.Warnings,
	})
}

type submissionDocument struct {
	ID        string `json:"id"`
	Benchmark string `json:"benchmark"`
	Demo      bool   `json:"demo"`
	benchmark.Details
	Status benchmark.Status `json:"status"`
	// Reason says why it failed, or was rejected or retracted; Errors holds the same for one that failed.
	Reason   string              `json:"reason,omitempty"`
	Errors   []benchmark.Problem `json:"errors"`
	Warnings []benchmark.Problem `json:"warnings"`
	Scores   []benchmark.Score   `json:"scores"`
	// Standing is the row that it has, or would have, under Metric.
	Metric   string          `json:"metric,omitempty"`
	Standing *leaderboardRow `json:"standing,omitempty"`
	// StandingOn is the board that Scores and Standing are of.
	StandingOn *standingOnDocument `json:"standing_on,omitempty"`
	// Entry is set once it is public.
	Entry     string          `json:"entry,omitempty"`
	History   []eventDocument `json:"history"`
	ExpiresAt time.Time       `json:"expires_at,omitzero"`
}

type standingOnDocument struct {
	Version  string `json:"version"`
	Revision int    `json:"revision"`
	// Current is false where that is not today's board: a new version has come, or the entry has left it.
	Current bool `json:"current"`
}

type eventDocument struct {
	At     time.Time `json:"at"`
	Action string    `json:"action"`
	Note   string    `json:"note,omitempty"`
}

func eventDocumentOf(event benchmark.AuditEvent) eventDocument {
	return eventDocument{event.CreatedAt, event.Action, event.Note}
}

func (s *Server) getSubmission(r *request, c echo.Context) error {
	sub, err := s.visibleSubmission(r, c)
	if err != nil {
		return err
	}
	// An action a moment ago may have changed the boards.
	if r.snapshot, err = s.Catalog.Snapshot(r.ctx); err != nil {
		return err
	}
	if sub.IsStudy() {
		return s.sendStudy(r, c, sub)
	}
	shown, err := inTurn(r, func(r *request) (view.Submission, error) { return s.submissionView(r, sub) })
	if err != nil {
		return err
	}
	document := submissionDocument{
		ID: sub.ID, Benchmark: sub.BenchmarkID, Demo: shown.Board.Demo(), Details: sub.Details, Status: sub.Status,
		Reason: sub.Reason, ExpiresAt: sub.ExpiresAt,
		Errors: []benchmark.Problem{}, Warnings: append([]benchmark.Problem{}, sub.Warnings...), Scores: []benchmark.Score{},
	}
	if sub.Status == benchmark.Failed {
		document.Errors = []benchmark.Problem{{Cause: sub.Reason}}
	}
	if shown.WasPublished() {
		document.Entry = sub.EntryID
	}
	document.History = lists.Map(shown.Events, eventDocumentOf)
	if shown.View != nil {
		standing := leaderboardRowOf(shown.Table, shown.Row)
		document.Metric, document.Standing = shown.Table.Figure.Metric.ID, &standing
		document.Scores = r.private.Alone.Scores(r.private.Entry, board.Filter{}, nil)
		on := r.private.Rivals.Revision
		document.StandingOn = &standingOnDocument{on.Version, on.Number, on.ID == shown.Board.Revision.ID}
	}
	return c.JSON(http.StatusOK, document)
}
