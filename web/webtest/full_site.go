package webtest

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"maps"
	"mime/multipart"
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
	site := &Site{Store: storetest.Open(tb, database), Log: &Log{}}
	site.Publisher = publisherOn(storetest.Open(tb, database), database)
	log := slog.New(slog.NewTextHandler(site.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	server, tasks := wire(site.Store, site.Publisher.Blobs, log, adjustments...)
	site.Web = server
	site.Server = httptest.NewServer(server)
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- tasks.Run(ctx) }()
	tb.Cleanup(func() {
		site.Close()
		stop()
		if err := <-stopped; err != nil {
			tb.Error(err)
		}
		for line := range strings.Lines(site.Log.String()) {
			if tb.Failed() && !strings.Contains(line, "level=INFO") {
				tb.Log(line)
			}
		}
	})
	full := &FullSite{Site: site}
	full.Token = full.AddMaintainer(tb, "keeper")
	return full
}

// AddMaintainer gives the new maintainer's API token.
func (d *FullSite) AddMaintainer(tb testing.TB, name string) string {
	tb.Helper()
	maintainers := auth.Maintainers{Store: d.Store}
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
	answer, err := s.Client().Transport.RoundTrip(request)
	if err == nil {
		defer func() { _ = answer.Body.Close() }()
		r.Status, r.Header = answer.StatusCode, answer.Header
		r.Body, err = io.ReadAll(answer.Body)
	}
	if err != nil {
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

// Expect fails the test unless the answer has a status and says some things.
func (r *Response) Expect(status int, says ...string) *Response {
	r.tb.Helper()
	if r.Status != status {
		r.tb.Fatalf("%s: status %d, want %d: %.900s", r.Path, r.Status, status, r.Text())
	}
	for _, words := range says {
		if !strings.Contains(r.Text(), words) {
			r.tb.Errorf("%s does not say %q: %.900s", r.Path, words, r.Text())
		}
	}
	return r
}

// UploadForm is a multipart form of fields, given as names and values in turn, and then a results file.
func UploadForm(results []byte, fields ...string) (contentType string, body *bytes.Buffer) {
	body = &bytes.Buffer{} // which takes every write
	form := multipart.NewWriter(body)
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	file, _ := form.CreateFormFile("results", "results.jsonl")
	_, _ = file.Write(results)
	_ = form.Close()
	return form.FormDataContentType(), body
}

// Upload sends results to the API.
func (d *FullSite) Upload(tb testing.TB, header http.Header, results []byte, fields ...string) *Response {
	tb.Helper()
	contentType, body := UploadForm(results, fields...)
	return d.Send(tb, "/api/v1/submissions", header, contentType, body)
}

// Submission is the API's receipt or state, as a client reads it.
type Submission struct{ ID, Token, Status, Reason, Entry string }

// API is the submission's address in the API.
func (s Submission) API() string { return "/api/v1/submissions/" + s.ID }

// Page is the private link.
func (s Submission) Page() string { return "/submissions/" + s.ID + "?token=" + s.Token }

// State reads how a submission stands.
func (d *FullSite) State(tb testing.TB, sub Submission) Submission {
	tb.Helper()
	state := Decode[Submission](d.Do(tb, http.MethodGet, sub.API(), Bearer(sub.Token)).Expect(http.StatusOK))
	state.Token = sub.Token
	return state
}

// Scored submits results, and waits for their scores.
func (d *FullSite) Scored(tb testing.TB, benchmarkID, model string, results []byte, fields ...string) Submission {
	tb.Helper()
	sub := Decode[Submission](d.Upload(tb, nil, results, append(fields, "benchmark", benchmarkID, "model", model)...).Expect(http.StatusAccepted))
	Eventually(tb, "scoring ends", func() bool { sub = d.State(tb, sub); return sub.Status != "scoring" })
	if sub.Status != "scored" {
		tb.Fatalf("the submission is %s: %s", sub.Status, sub.Reason)
	}
	return sub
}

// InReview is Scored, and then asks for review.
func (d *FullSite) InReview(tb testing.TB, benchmarkID, model string, results []byte, fields ...string) Submission {
	tb.Helper()
	sub := d.Scored(tb, benchmarkID, model, results, fields...)
	d.Post(tb, sub.API()+"/request-review", Bearer(sub.Token)).Expect(http.StatusOK)
	return sub
}

// Approve publishes a submission that is in review.
func (d *FullSite) Approve(tb testing.TB, sub Submission, fields ...string) Submission {
	tb.Helper()
	d.Post(tb, sub.API()+"/approve", Bearer(d.Token), fields...).Expect(http.StatusOK)
	return d.State(tb, sub)
}

// Session is a maintainer's cookie, and the token that their forms carry.
type Session struct {
	Header       http.Header
	Secret, CSRF string
}

// SignIn starts a session, from a browser that sends the given header.
func (d *FullSite) SignIn(tb testing.TB, name string, header http.Header) Session {
	tb.Helper()
	cookie, err := http.ParseSetCookie(d.Post(tb, "/review/sign-in", header, "name", name, "password", Password).Expect(http.StatusSeeOther).Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
		tb.Fatalf("the cookie is %v: %v", cookie, err)
	}
	session := Session{Header: http.Header{"Cookie": {cookie.Name + "=" + cookie.Value}}, Secret: cookie.Value}
	session.CSRF = d.Do(tb, http.MethodGet, "/review", session.Header).Expect(http.StatusOK).Page().Find(`[name="csrf"]`).AttrOr("value", "")
	return session
}

// Act sends one of a maintainer's forms.
func (d *FullSite) Act(tb testing.TB, session Session, path string, fields ...string) *Response {
	tb.Helper()
	return d.Post(tb, path, session.Header, append(fields, "csrf", session.CSRF)...)
}

// Eventually waits for something that happens in the background.
func Eventually(tb testing.TB, what string, happened func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience / 4); !happened(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("waited in vain until %s", what)
		}
	}
}
