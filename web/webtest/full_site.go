package webtest

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/auth"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// Password is that of every maintainer whom a FullSite adds.
const Password = "a made-up password"

// FullSite is a site that also does its background tasks, and logs everything.
type FullSite struct {
	*Site
	// Token is an API token of the maintainer "keeper".
	Token string
}

// StartFull serves an empty database until the test ends.
func StartFull(tb testing.TB, database store.Config, adjustments ...func(*Options)) *FullSite {
	tb.Helper()
	publisher := publisherOn(storetest.Open(tb, database), database)
	site := serve(tb, storetest.Open(tb, database), publisher.Blobs, slog.LevelDebug, adjustments...)
	site.Publisher = publisher
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- site.tasks.Run(ctx) }()
	tb.Cleanup(func() {
		site.Close()
		stop()
		if err := <-stopped; err != nil {
			tb.Error(err)
		}
	})
	full := &FullSite{Site: site}
	full.Token = full.AddMaintainer(tb, "keeper")
	return full
}

// AddMaintainer gives the new maintainer's API token.
func (s *FullSite) AddMaintainer(tb testing.TB, name string) string {
	tb.Helper()
	maintainers := auth.Maintainers{Store: s.Store}
	if err := maintainers.Add(tb.Context(), name, Password); err != nil {
		tb.Fatal(err)
	}
	token, err := maintainers.NewToken(tb.Context(), name)
	if err != nil {
		tb.Fatal(err)
	}
	return token
}

// Bearer is the header that carries a token.
func Bearer(token string) http.Header { return http.Header{"Authorization": {"Bearer " + token}} }

// Send is Do with a body. It may be called from any goroutine.
func (s *Site) Send(tb testing.TB, path string, header http.Header, contentType string, body io.Reader) *Response {
	tb.Helper()
	request := httptest.NewRequestWithContext(tb.Context(), http.MethodPost, s.URL+path, body)
	request.RequestURI = ""
	maps.Copy(request.Header, header)
	request.Header.Set("Content-Type", contentType)
	r := &Response{Path: path, tb: tb}
	if err := s.roundTrip(request, r); err != nil {
		tb.Errorf("POST %s: %v", path, err)
	}
	return r
}

// Post sends a form, given as names and values in turn.
func (s *Site) Post(tb testing.TB, path string, header http.Header, fields ...string) *Response {
	tb.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return s.Send(tb, path, header, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// UploadForm is a multipart form of fields, given as names and values in turn, and then a results file.
func UploadForm(results []byte, fields ...string) (contentType string, body *bytes.Buffer) {
	return FilesForm(Files{"results": results}, fields...)
}

// Upload sends results to the API.
func (s *FullSite) Upload(tb testing.TB, header http.Header, results []byte, fields ...string) *Response {
	tb.Helper()
	contentType, body := UploadForm(results, fields...)
	return s.Send(tb, "/api/v1/submissions", header, contentType, body)
}

// Submission is the API's receipt or state, as a client reads it.
type Submission struct{ ID, Token, Status, Reason, Entry string }

// API is the submission's address in the API.
func (s Submission) API() string { return "/api/v1/submissions/" + s.ID }

// Page is the private link.
func (s Submission) Page() string { return "/submissions/" + s.ID + "?token=" + s.Token }

// State reads how a submission stands.
func (s *FullSite) State(tb testing.TB, sub Submission) Submission {
	tb.Helper()
	state := Decode[Submission](s.Do(tb, http.MethodGet, sub.API(), Bearer(sub.Token)).Expect(http.StatusOK))
	state.Token = sub.Token
	return state
}

// Scored submits results, and waits for their scores.
func (s *FullSite) Scored(tb testing.TB, benchmarkID, model string, results []byte, fields ...string) Submission {
	tb.Helper()
	fields = append(fields, "benchmark", benchmarkID, "model", model)
	sub := Decode[Submission](s.Upload(tb, nil, results, fields...).Expect(http.StatusAccepted))
	Eventually(tb, "scoring ends", func() bool { sub = s.State(tb, sub); return sub.Status != "scoring" })
	if sub.Status != "scored" {
		tb.Fatalf("the submission is %s: %s", sub.Status, sub.Reason)
	}
	return sub
}

// InReview is Scored, and then asks for review.
func (s *FullSite) InReview(tb testing.TB, benchmarkID, model string, results []byte, fields ...string) Submission {
	tb.Helper()
	sub := s.Scored(tb, benchmarkID, model, results, fields...)
	s.Post(tb, sub.API()+"/request-review", Bearer(sub.Token)).Expect(http.StatusOK)
	return sub
}

// Approve publishes a submission that is in review.
func (s *FullSite) Approve(tb testing.TB, sub Submission, fields ...string) Submission {
	tb.Helper()
	s.Post(tb, sub.API()+"/approve", Bearer(s.Token), fields...).Expect(http.StatusOK)
	return s.State(tb, sub)
}

// Session is a maintainer's cookie, and the token that their forms carry.
type Session struct {
	Header       http.Header
	Secret, CSRF string
}

// SignIn starts a session, from a browser that sends the given header.
func (s *FullSite) SignIn(tb testing.TB, name string, header http.Header) Session {
	tb.Helper()
	answer := s.Post(tb, "/review/sign-in", header, "name", name, "password", Password).Expect(http.StatusSeeOther)
	cookie, err := http.ParseSetCookie(answer.Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		tb.Fatalf("the cookie is %v: %v", cookie, err)
	}
	session := Session{Header: http.Header{"Cookie": {cookie.Name + "=" + cookie.Value}}, Secret: cookie.Value}
	queue := s.Do(tb, http.MethodGet, "/review", session.Header).Expect(http.StatusOK)
	session.CSRF = queue.Page().Find(`[name="csrf"]`).AttrOr("value", "")
	return session
}

// Action sends one of a maintainer's forms.
func (s *FullSite) Action(tb testing.TB, session Session, path string, fields ...string) *Response {
	tb.Helper()
	return s.Post(tb, path, session.Header, append(fields, "csrf", session.CSRF)...)
}

// Eventually waits for something that happens in the background.
func Eventually(tb testing.TB, what string, happened func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(timeout / 4); !happened(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("waited in vain until %s", what)
		}
	}
}
