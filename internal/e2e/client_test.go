//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/benchmark"
)

const (
	submissionsAPI = "/api/v1/submissions"
	leaderboardAPI = "/api/v1/benchmarks/" + benchmarkID + "/leaderboard"
)

var client = &http.Client{Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// answer has no status where none came whole, and then its body says why.
type answer struct {
	status int
	header http.Header
	body   []byte
}

func (a answer) String() string { return fmt.Sprintf("%d %.400s", a.status, a.body) }

func (a answer) expect(t *testing.T, status int) answer {
	t.Helper()
	if a.status != status {
		t.Fatalf("got %s, want %d", a, status)
	}
	return a
}

func decode[Document any](t *testing.T, a answer) (document Document) {
	t.Helper()
	must(t, json.Unmarshal(a.body, &document))
	return document
}

func (s *server) send(method, path string, header http.Header, body io.Reader) answer {
	request, err := http.NewRequestWithContext(s.life, method, s.origin+path, body)
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	request.Header = header
	response, err := client.Do(request)
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	return answer{response.StatusCode, response.Header, content}
}

func (s *server) get(path string) answer { return s.send(http.MethodGet, path, http.Header{}, nil) }

func inBackground(request func() answer) <-chan answer {
	answered := make(chan answer, 1)
	go func() { answered <- request() }()
	return answered
}

func bearer(token string) http.Header { return http.Header{"Authorization": {"Bearer " + token}} }

// upload is one submitter's request, and what they know of it.
type upload struct {
	model, key string
	results    *results
	receipt    receipt
	approved   bool
}

type receipt struct{ ID, Token string }

func (u *upload) form() (http.Header, []byte) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body) // writing to memory does not fail
	_ = form.WriteField("benchmark", benchmarkID)
	_ = form.WriteField("model", u.model)
	file, _ := form.CreateFormFile("results", "results.zip")
	_, _ = file.Write(u.results.zip)
	_ = form.Close()
	return http.Header{"Content-Type": {form.FormDataContentType()}, "Idempotency-Key": {u.key}}, body.Bytes()
}

func (s *server) post(u *upload) answer {
	header, body := u.form()
	return s.send(http.MethodPost, submissionsAPI, header, bytes.NewReader(body))
}

// accepted keeps the receipt, which a retry must be given again.
func (u *upload) accepted(t *testing.T, a answer) *upload {
	t.Helper()
	given := decode[receipt](t, a.expect(t, http.StatusAccepted))
	if given.Token == "" || u.receipt.ID != "" && given != u.receipt {
		t.Fatalf("%s got the receipt %v after %v", u.model, given, u.receipt)
	}
	u.receipt = given
	return u
}

func (s *server) submit(t *testing.T, u *upload) *upload {
	t.Helper()
	return u.accepted(t, s.post(u))
}

type submission struct {
	Status benchmark.Status
	Reason string
	Entry  string
	Scores []benchmark.Score
}

func (s *server) submission(t *testing.T, u *upload) submission {
	t.Helper()
	return decode[submission](t, s.send(http.MethodGet, submissionsAPI+"/"+u.receipt.ID, bearer(u.receipt.Token), nil).expect(t, http.StatusOK))
}

func (s *server) act(u *upload, action, token string) answer {
	return s.send(http.MethodPost, submissionsAPI+"/"+u.receipt.ID+"/"+action, bearer(token), nil)
}

// sendForReview waits until a submission is scored, and then asks for its review.
func (s *server) sendForReview(t *testing.T, u *upload) *upload {
	t.Helper()
	waitFor(t, u.model+" was scored", func() bool { return s.submission(t, u).Status != benchmark.Scoring })
	s.act(u, "request-review", u.receipt.Token).expect(t, http.StatusOK)
	return u
}

// watch reads the board until the server ends, and then gives every different answer that came.
func (s *server) watch() <-chan []answer {
	seen := make(chan []answer, 1)
	go func() {
		var answers []answer
		for ; !s.ended(); time.Sleep(10 * time.Millisecond) {
			if a := s.get(leaderboardAPI); a.status != 0 && (answers == nil || !bytes.Equal(a.body, answers[len(answers)-1].body)) {
				answers = append(answers, a)
			}
		}
		seen <- answers
	}()
	return seen
}

// longPatience bounds the wait for a heavy upload.
const longPatience = 15 * time.Minute

// postFile streams a file, and waits as long as checking it may take.
func (s *server) postFile(benchmarkID, path string) answer {
	file, err := os.Open(path)
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	defer func() { _ = file.Close() }()
	var start bytes.Buffer
	form := multipart.NewWriter(&start) // writing to memory does not fail
	_ = form.WriteField("benchmark", benchmarkID)
	_ = form.WriteField("model", "Made-up heavy model")
	_, _ = form.CreateFormFile("results", "upload")
	body := io.MultiReader(&start, file, strings.NewReader("\r\n--"+form.Boundary()+"--\r\n"))
	return answerOf(patient.Post(s.origin+submissionsAPI, form.FormDataContentType(), body)) //nolint:bodyclose // answerOf closes it
}

// patient waits as long as the work on a heavy upload may take. Work that is given up on is cancelled.
var patient = &http.Client{Timeout: longPatience}

func answerOf(response *http.Response, err error) answer {
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	defer func() { _ = response.Body.Close() }()
	content, _ := io.ReadAll(response.Body) // a cut answer fails whatever reads it
	return answer{response.StatusCode, response.Header, content}
}
