package webtest

import (
	"bytes"
	"maps"
	"mime/multipart"
	"net/http"
	"slices"
	"testing"
)

// Study is the API's receipt or state of a study, as a client reads it.
type Study struct {
	ID, Token, Status, Reason, Benchmark string
	Entries                              []struct{ Standing Row }
}

// API is the study's address in the API.
func (s Study) API() string { return "/api/v1/studies/" + s.ID }

// Page is the private link of the study's own page, or of one below it.
func (s Study) Page(below string) string { return "/studies/" + s.ID + below + "?token=" + s.Token }

// Files is the files of a multipart form, by field.
type Files map[string][]byte

// FilesForm is a multipart form of fields, given as names and values in turn, and then of files.
func FilesForm(files Files, fields ...string) (contentType string, body *bytes.Buffer) {
	body = &bytes.Buffer{} // which takes every write
	form := multipart.NewWriter(body)
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	for _, field := range slices.Sorted(maps.Keys(files)) {
		file, _ := form.CreateFormFile(field, field+".jsonl")
		_, _ = file.Write(files[field])
	}
	_ = form.Close()
	return form.FormDataContentType(), body
}

// SendFiles posts a FilesForm.
func (s *Site) SendFiles(tb testing.TB, path string, header http.Header, files Files, fields ...string) *Response {
	tb.Helper()
	contentType, body := FilesForm(files, fields...)
	return s.Send(tb, path, header, contentType, body)
}

// StudyState reads how a study stands, once it is no longer being scored.
func (s *FullSite) StudyState(tb testing.TB, study Study) (state Study) {
	tb.Helper()
	Eventually(tb, "scoring ends", func() bool {
		state = Decode[Study](s.Do(tb, http.MethodGet, study.API(), Bearer(study.Token)).Expect(http.StatusOK))
		return state.Status != "scoring"
	})
	state.Token = study.Token
	return state
}

// ScoredStudy sends a study with its plan, and waits for its board.
func (s *FullSite) ScoredStudy(tb testing.TB, files Files, plan string, fields ...string) Study {
	tb.Helper()
	fields = append(fields, "plan", plan)
	receipt := s.SendFiles(tb, "/api/v1/studies", nil, files, fields...).Expect(http.StatusAccepted)
	study := s.StudyState(tb, Decode[Study](receipt))
	if study.Status != "scored" {
		tb.Fatalf("the study is %s: %s", study.Status, study.Reason)
	}
	return study
}

// PublishStudy takes a scored study through review.
func (s *FullSite) PublishStudy(tb testing.TB, study Study) {
	tb.Helper()
	s.Post(tb, study.API()+"/request-review", Bearer(study.Token)).Expect(http.StatusOK)
	s.Post(tb, study.API()+"/approve", Bearer(s.Token)).Expect(http.StatusOK)
}
