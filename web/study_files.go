package web

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/lists"
	"cultureboard/internal/route"
	"cultureboard/internal/submission"
	"cultureboard/internal/text"
	"cultureboard/internal/view"
)

// withStudyUpload is the one path of the forms and the API for a study's files. It gives the encoding that was typed.
func (s *Server) withStudyUpload(c echo.Context, take func(submission.StudyUpload) error) (encoding string, err error) {
	upload := submission.StudyUpload{Key: c.Request().Header.Get("Idempotency-Key"), Address: clientOf(c)}
	var plan string
	form := uploadForm{
		files: lists.Map(benchmark.StudyParts(), func(part benchmark.StudyPart) string { return string(part) }),
		fields: map[string]*string{"idempotency_key": &upload.Key, "encoding": &encoding, "plan": &plan,
			"contact": &upload.Contact},
		usage: "send a multipart form with the file in the field table", isClosed: true,
	}
	err = s.withUpload(c, form, func(files map[string]intake.File) error {
		upload.Files = map[benchmark.StudyPart]intake.File{}
		for part, file := range files {
			file.Encoding = strings.TrimSpace(encoding)
			upload.Files[benchmark.StudyPart(part)] = file
		}
		if plan != "" {
			upload.Plan = &study.Plan{}
			if err := readPlan(json.NewDecoder(strings.NewReader(plan)), upload.Plan); err != nil {
				return err
			}
		}
		return take(upload)
	})
	return encoding, err
}

func (s *Server) newStudyForm() components.StudyFilesForm {
	return components.StudyFilesForm{Key: rand.Text(), UploadBytes: s.UploadBytes}
}

func (s *Server) showNewStudy(_ *request, c echo.Context) error {
	return show(c, http.StatusOK, components.NewStudyPage(s.newStudyForm()))
}

func (s *Server) acceptStudy(c echo.Context) (receipt submission.Receipt, encoding string, err error) {
	encoding, err = s.withStudyUpload(c, func(upload submission.StudyUpload) (err error) {
		receipt, err = s.Submissions.AcceptStudy(c.Request().Context(), upload)
		return err
	})
	return receipt, encoding, err
}

func studyLink(receipt submission.Receipt, below string) string {
	return route.Link{Path: route.StudyPath(receipt.ID) + below}.With(route.Token, receipt.Token).String()
}

func (s *Server) postNewStudy(_ *request, c echo.Context) error {
	receipt, encoding, failure := s.acceptStudy(c)
	if failure == nil {
		return c.Redirect(http.StatusSeeOther, studyLink(receipt, route.StudyPlan))
	}
	status, refusal, ok := formError(c, failure)
	if !ok {
		return failure
	}
	form := s.newStudyForm()
	form.Encoding, form.Refusal = encoding, refusal
	return show(c, status, components.NewStudyPage(form))
}

// ownStudyView is what a study's forms show of it.
func (s *Server) ownStudyView(r *request, sub benchmark.Submission) (shown view.Study, err error) {
	shown = view.Study{Submission: sub, Link: r.link, Origin: r.origin}
	shown.Files, err = s.Store.StudyFiles(r.ctx, sub.ID)
	return shown, err
}

func (s *Server) showTableForm(r *request, c echo.Context, sub benchmark.Submission) error {
	if !submission.CanRevise(sub) {
		return backToStudy(r, c)
	}
	return s.sendTableForm(r, c, sub, http.StatusOK, s.newStudyForm())
}

func (s *Server) sendTableForm(r *request, c echo.Context, sub benchmark.Submission, status int,
	form components.StudyFilesForm) error {
	shown, err := s.ownStudyView(r, sub)
	if err != nil {
		return err
	}
	return show(c, status, components.ReplaceTablePage(shown, form))
}

func (s *Server) replaceTable(r *request, c echo.Context, sub benchmark.Submission) (encoding string, err error) {
	return s.withStudyUpload(c, func(upload submission.StudyUpload) error {
		upload.Contact = cmp.Or(upload.Contact, sub.Contact)
		return s.Submissions.ReplaceTable(r.ctx, sub, upload)
	})
}

func (s *Server) postTableForm(r *request, c echo.Context, sub benchmark.Submission) error {
	encoding, failure := s.replaceTable(r, c, sub)
	if failure == nil {
		return c.Redirect(http.StatusSeeOther, r.link.To(route.StudyPath(sub.ID)+route.StudyPlan).String())
	}
	status, refusal, ok := formError(c, failure)
	if !ok {
		return failure
	}
	form := s.newStudyForm()
	form.Encoding, form.Refusal = encoding, refusal
	return s.sendTableForm(r, c, sub, status, form)
}

// studyExample sends one of the worked tables.
func studyExample(r *request) (reply, error) {
	name, isCSV := strings.CutSuffix(r.params["file"], ".csv")
	method, isReferences := strings.CutSuffix(name, "-references")
	example := examples.StudyFor(method)
	content := example.Table
	if isReferences {
		content = example.References
	}
	if !isCSV || content == nil {
		return reply{}, benchmark.Errorf(benchmark.NotFound,
			"there is no example %s; %s links to all of them", text.Quote(r.params["file"]), route.NewStudy)
	}
	return reply{contentType: "text/csv; charset=utf-8", body: content}, nil
}
