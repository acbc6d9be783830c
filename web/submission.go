package web

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/route"
)

func bearer(c echo.Context) string {
	scheme, token, _ := strings.Cut(c.Request().Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// readable finds the submission that the route names, for whoever has its token or is a maintainer.
// The API never looks at cookies, so that no other site can use a maintainer's session.
func (s *Server) readable(r *request, c echo.Context) (benchmark.Submission, error) {
	maintainer, err := s.Maintainers.OfToken(r.ctx, bearer(c))
	if err == nil && maintainer == "" && !r.isAPI() {
		maintainer, err = s.signedIn(c)
	}
	if err != nil {
		return benchmark.Submission{}, err
	}
	if maintainer != "" {
		return s.Submissions.Find(r.ctx, r.params["submission"])
	}
	return s.owned(r, c)
}

// owned finds the submission that the route names, for whoever has its token.
func (s *Server) owned(r *request, c echo.Context) (benchmark.Submission, error) {
	token := cmp.Or(bearer(c), r.link.Get(route.Token))
	if token == "" && r.isAPI() {
		return benchmark.Submission{}, benchmark.Errorf(benchmark.Unauthorised, "send the submission's token as `Authorization: Bearer TOKEN`")
	}
	return s.Submissions.Open(r.ctx, r.params["submission"], token)
}

// privately lets a board's page show one submission.
func (s *Server) privately(send handlerFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		sub, err := s.readable(r, c)
		if err != nil {
			return err
		}
		if r.private, err = r.snapshot.Private(r.ctx, sub); err != nil {
			return err
		}
		return send(r, c)
	}
}

// facts gathers what is known of a submission. It has no Scene until it is scored.
func (s *Server) facts(r *request, sub benchmark.Submission) (facts components.SubmissionFacts, err error) {
	facts = components.SubmissionFacts{Submission: sub, Link: r.link, Origin: r.origin}
	if facts.Events, err = s.Store.AuditLogOf(r.ctx, sub.ID); err != nil {
		return facts, err
	}
	if facts.Board, err = r.snapshot.BoardAt(r.ctx, r.snapshot.History(sub.BenchmarkID).Head()); err != nil || sub.EntryID == "" {
		return facts, err
	}
	if r.private, err = r.snapshot.Private(r.ctx, sub); err != nil {
		return facts, err
	}
	if facts.Scene, _, err = r.entryScene(); err != nil {
		return facts, err
	}
	facts.Table = r.private.Joined().Table(facts.Scene.Query, board.WideIntervals)
	facts.Row = facts.Table.Row(sub.EntryID)
	return facts, nil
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
	facts, err := s.facts(r, sub)
	if err != nil {
		return err
	}
	if sub.Status == benchmark.Scoring {
		c.Response().Header().Set("Refresh", "2")
	}
	if err := addEvidence(r, &facts); err != nil {
		return err
	}
	return show(c, http.StatusOK, components.SubmissionPage(facts))
}

func addEvidence(r *request, facts *components.SubmissionFacts) error {
	scene := facts.Scene
	if scene == nil {
		return nil
	}
	index, err := r.index(scene.Board)
	if err == nil {
		const maxFailures = 8
		facts.Profile, facts.Failures = scene.Board.Profile(scene.Entry, scene.Query), index.List(scene.Findings(), findings.ByCount, 0, maxFailures).Rows
	}
	return err
}

type submitterAction func(context.Context, benchmark.Submission) error

func (s *Server) asSubmitter(r *request, c echo.Context, do submitterAction) error {
	sub, err := s.owned(r, c)
	if err != nil {
		return err
	}
	return do(r.ctx, sub)
}

func (s *Server) fromSubmitterForm(do submitterAction) handlerFunc {
	return func(r *request, c echo.Context) error {
		if err := s.asSubmitter(r, c, do); err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, r.link.To(route.SubmissionPath(r.params["submission"])).String())
	}
}

func (s *Server) fromSubmitter(do submitterAction) handlerFunc {
	return func(r *request, c echo.Context) error {
		if err := s.asSubmitter(r, c, do); err != nil {
			return err
		}
		return s.getSubmission(r, c)
	}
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
	// Entry is set once it is public.
	Entry     string          `json:"entry,omitempty"`
	History   []eventDocument `json:"history"`
	ExpiresAt time.Time       `json:"expires_at,omitzero"`
}

type eventDocument struct {
	At     time.Time `json:"at"`
	Action string    `json:"action"`
	Note   string    `json:"note,omitempty"`
}

func (s *Server) getSubmission(r *request, c echo.Context) error {
	sub, err := s.readable(r, c)
	if err != nil {
		return err
	}
	// An act a moment ago may have changed the boards.
	if r.snapshot, err = s.Catalog.Snapshot(r.ctx); err != nil {
		return err
	}
	facts, err := s.facts(r, sub)
	if err != nil {
		return err
	}
	document := submissionDocument{
		ID: sub.ID, Benchmark: sub.BenchmarkID, Demo: facts.Board.Demo(), Details: sub.Details, Status: sub.Status, Reason: sub.Reason, ExpiresAt: sub.ExpiresAt,
		Errors: []benchmark.Problem{}, Warnings: append([]benchmark.Problem{}, sub.Warnings...), Scores: []benchmark.Score{},
	}
	if sub.Status == benchmark.Failed {
		document.Errors = []benchmark.Problem{{Cause: sub.Reason}}
	}
	if facts.WasPublished() {
		document.Entry = sub.EntryID
	}
	for _, event := range facts.Events {
		document.History = append(document.History, eventDocument{event.CreatedAt, event.Action, event.Note})
	}
	if facts.Scene != nil {
		standing := leaderboardRowOf(facts.Table, facts.Row)
		document.Metric, document.Standing = facts.Table.Figure.Metric.ID, &standing
		if document.Scores, err = r.snapshot.StoredScores(r.ctx, r.private.Entry); err != nil {
			return err
		}
	}
	return c.JSON(http.StatusOK, document)
}
