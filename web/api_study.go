package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/submission"
	"cultureboard/internal/view"
)

type studyDocument struct {
	ID     string           `json:"id"`
	Title  string           `json:"title"`
	Status benchmark.Status `json:"status"`
	// Reason says why it failed, or was rejected.
	Reason   string              `json:"reason,omitempty"`
	Warnings []benchmark.Problem `json:"warnings"`
	Files    []studyFileDocument `json:"files"`
	Plan     study.Plan          `json:"plan"`
	// Benchmark is the id that it has, or would have. It and the rest are set once it has been scored.
	Benchmark string `json:"benchmark,omitempty"`
	// Build changes whenever its board is built again.
	Build     int64                `json:"build,omitempty"`
	Metric    string               `json:"metric,omitempty"`
	Entries   []studyEntryDocument `json:"entries"`
	History   []eventDocument      `json:"history"`
	ExpiresAt time.Time            `json:"expires_at,omitzero"`
}

type studyFileDocument struct {
	Part   benchmark.StudyPart `json:"part"`
	Name   string              `json:"name"`
	Size   int64               `json:"size"`
	SHA256 string              `json:"sha256"`
}

// studyEntryDocument is an entry's row on the leaderboard, and all of its figures.
type studyEntryDocument struct {
	Standing leaderboardRow    `json:"standing"`
	Scores   []benchmark.Score `json:"scores"`
}

func (s *Server) sendStudy(r *request, c echo.Context, sub benchmark.Submission) error {
	document, err := inTurn(r, func(r *request) (studyDocument, error) {
		shown, err := s.studyView(r, sub)
		if err != nil {
			return studyDocument{}, err
		}
		return studyDocumentOf(shown)
	})
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, document)
}

func studyDocumentOf(shown view.Study) (document studyDocument, err error) {
	document = studyDocument{
		ID: shown.ID, Title: shown.Title, Status: shown.Status, Reason: shown.Reason, ExpiresAt: shown.ExpiresAt,
		Warnings: append([]benchmark.Problem{}, shown.Warnings...),
		Files:    []studyFileDocument{}, Entries: []studyEntryDocument{},
		History: lists.Map(shown.Events, eventDocumentOf),
	}
	for _, file := range shown.Files {
		document.Files = append(document.Files, studyFileDocument{file.Part, file.Name, file.Size, file.Hash})
	}
	if t := shown.Table; t != nil {
		document.Benchmark, document.Build, document.Metric = t.Board.Benchmark.ID, shown.VersionID, t.Figure.Metric.ID
		for _, row := range t.Scored() {
			document.Entries = append(document.Entries,
				studyEntryDocument{leaderboardRowOf(t, row), t.Board.Scores(row.Entry, board.Filter{}, nil)})
		}
	}
	document.Plan, err = submission.PlanOf(shown.Submission)
	return document, err
}

func (s *Server) postStudy(c echo.Context) error {
	receipt, _, err := s.acceptStudy(c)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, route.API+route.StudyPath(receipt.ID))
	return c.JSON(http.StatusAccepted, receiptDocument{
		receipt.ID, receipt.Token, receipt.Status, s.origin(c) + studyLink(receipt, ""), receipt.Warnings,
	})
}

func (s *Server) postStudyTable(r *request, c echo.Context, sub benchmark.Submission) error {
	if _, err := s.replaceTable(r, c, sub); err != nil {
		return err
	}
	return s.getSubmission(r, c)
}

// readPlan refuses a field that it does not know, since a misspelt one would change the figures in silence.
func readPlan(in *json.Decoder, into *study.Plan) error {
	in.DisallowUnknownFields()
	if err := in.Decode(into); err != nil {
		return benchmark.Errorf(benchmark.Invalid, "the plan is not the JSON object that the API's page describes: %s",
			strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// getStudyPlan gives the study's plan completed with guesses, as the form shows it.
func (s *Server) getStudyPlan(r *request, c echo.Context, sub benchmark.Submission) error {
	plan, err := submission.PlanOf(sub)
	if err != nil {
		return err
	}
	if submission.CanRevise(sub) {
		if err := s.Submissions.MayRead(r.ctx, clientOf(c)); err != nil {
			return err
		}
		outline, err := s.Submissions.OutlineStudy(r.ctx, sub, plan, clientOf(c))
		if err != nil {
			return err
		}
		plan = outline.Plan
	}
	return c.JSON(http.StatusOK, plan)
}

func (s *Server) postStudyPlan(r *request, c echo.Context, sub benchmark.Submission) error {
	var plan study.Plan
	if err := readPlan(json.NewDecoder(c.Request().Body), &plan); err != nil {
		return err
	}
	if err := s.Submissions.MayRead(r.ctx, clientOf(c)); err != nil {
		return err
	}
	if err := s.Submissions.BuildStudy(r.ctx, sub, plan, sub.Contact, clientOf(c)); err != nil {
		return err
	}
	return s.getSubmission(r, c)
}
