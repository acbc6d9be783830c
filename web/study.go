package web

import (
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// onlyStudy refuses a submission that is no study, on a study's route.
func onlyStudy(sub benchmark.Submission, err error) (benchmark.Submission, error) {
	if err == nil && !sub.IsStudy() {
		err = benchmark.Errorf(benchmark.NotFound,
			"this is no study, but a submission of results; its page is %s", route.SubmissionPath(sub.ID))
	}
	return sub, err
}

// withOwnStudy hands a handler the study that the route names, for whoever has its token.
func (s *Server) withOwnStudy(send func(*request, echo.Context, benchmark.Submission) error) handlerFunc {
	return func(r *request, c echo.Context) error {
		sub, err := onlyStudy(s.ownSubmission(r, c))
		if err != nil {
			return err
		}
		return send(r, c, sub)
	}
}

// onStudyBoard lets a board's page show a study's. Once that is public, it leads to the same page there.
func (s *Server) onStudyBoard(send handlerFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		sub, err := onlyStudy(s.visibleSubmission(r, c))
		if err != nil {
			return err
		}
		if sub.Status == benchmark.Published {
			return s.toPublicPage(r, c, sub)
		}
		r.study, err = r.snapshot.StudyBoard(r.ctx, sub)
		if err != nil {
			return err
		}
		if r.study == nil {
			return benchmark.Errorf(benchmark.NotFound, "this study has no board; its own page says why")
		}
		return send(r, c)
	}
}

func (s *Server) toPublicPage(r *request, c echo.Context, sub benchmark.Submission) error {
	id, err := s.Store.BenchmarkOfStudy(r.ctx, sub)
	if err != nil {
		return err
	}
	to := r.link.Respell(route.Token, "")
	to.Path = strings.TrimPrefix(to.Path, route.StudyPath(sub.ID))
	if page, isOfBoard := strings.CutPrefix(to.Path, route.StudyBoard); isOfBoard {
		to.Path = route.BoardPath(id, route.BoardPage(page))
	} else if strings.HasSuffix(to.Path, route.EntryHints) {
		to.Path = route.API + to.Path
	}
	return c.Redirect(http.StatusSeeOther, to.String())
}

// studyEntryView is entryView on a study's board.
func (r *request) studyEntryView() (*view.View, error) {
	entry := r.study.Entry(r.params["entry"])
	if entry == nil {
		return nil, benchmark.Errorf(benchmark.NotFound,
			"this study has no entry %s; its entries get new addresses whenever it is scored again",
			text.Quote(r.params["entry"]))
	}
	v, err := r.viewOn(r.study)
	v.Entry = entry
	return v, err
}

// studyView gathers what is known of a study. It has no View until it is scored.
func (s *Server) studyView(r *request, sub benchmark.Submission) (shown view.Study, err error) {
	shown = view.Study{Submission: sub, Link: r.link, Origin: r.origin}
	shown.Events, err = s.Store.AuditLogOf(r.ctx, sub.ID)
	if err != nil {
		return shown, err
	}
	shown.Files, err = s.Store.StudyFiles(r.ctx, sub.ID)
	if err != nil {
		return shown, err
	}
	on, err := s.boardOfStudy(r, sub)
	if err != nil || on == nil {
		return shown, err
	}
	if sub.Status == benchmark.Published {
		r.link = r.link.Respell(route.Token, "")
	} else {
		r.study = on
	}
	r.link = r.link.To(r.link.Path) // a study's own page takes no filter
	shown.View, err = r.viewOn(on)
	if err != nil {
		return shown, err
	}
	shown.Table = on.Table(shown.View.Query, board.WideIntervals)
	return shown, nil
}

// boardOfStudy is its private board or, once it is published, today's public one. It is nil where there is none yet.
func (s *Server) boardOfStudy(r *request, sub benchmark.Submission) (*board.Board, error) {
	if sub.Status != benchmark.Published {
		return r.snapshot.StudyBoard(r.ctx, sub)
	}
	id, err := s.Store.BenchmarkOfStudy(r.ctx, sub)
	if err != nil {
		return nil, err
	}
	// It may have been approved since the request's own snapshot was taken.
	r.snapshot, err = s.Catalog.Snapshot(r.ctx)
	if err != nil {
		return nil, err
	}
	return r.snapshot.Board(r.ctx, id, catalog.Pin{})
}

func (s *Server) showStudy(r *request, c echo.Context) error {
	sub, err := onlyStudy(s.visibleSubmission(r, c))
	if err != nil {
		return err
	}
	sub, err = s.awaitScoring(r, c, sub)
	if err != nil {
		return err
	}
	shown, err := inTurn(r, func(r *request) (view.Study, error) { return s.studyView(r, sub) })
	if err != nil {
		return err
	}
	return show(c, http.StatusOK, components.StudyPage(shown))
}

func backToStudy(r *request, c echo.Context) error {
	return c.Redirect(http.StatusSeeOther, r.link.To(route.StudyPath(r.params["submission"])).String())
}

func (s *Server) studyReviewPage(r *request, admin components.Admin,
	sub benchmark.Submission) (templ.Component, error) {
	shown, err := s.studyView(r, sub)
	review := components.StudyReview{Study: shown}
	if err != nil || shown.View == nil || sub.Status == benchmark.Published {
		return components.StudyReviewPage(admin, review), err
	}
	on := shown.View.Board
	review.IsIDTaken, err = s.Store.IsBenchmarkIDTaken(r.ctx, on.Benchmark.ID)
	if err != nil {
		return nil, err
	}
	review.Flags, err = s.Submissions.StudyFlags(r.ctx, on, shown.View.EntryPath)
	return components.StudyReviewPage(admin, review), err
}
