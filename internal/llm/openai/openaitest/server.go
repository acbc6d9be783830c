// Package openaitest is a server on loopback that follows the OpenAI API reference, and misbehaves on request.
// Its vectors and its replies are made up.
package openaitest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Model is the only embedding model that a Server has.
const Model = "made-up-embedder"

// Options says how a Server behaves when it behaves well.
type Options struct {
	// Key is the key that requests must carry; "" asks for none.
	Key string
	// Models names further chat models.
	Models []string
	// Vectors fixes some texts' vectors. Any other text gets VectorOf.
	Vectors map[string][]float32
	// MaxInputs lowers the reference's limit of 2,048 texts a request.
	MaxInputs int
	// OmitsZeroIndex leaves out the first vector's index, as Gemini does.
	OmitsZeroIndex bool
	// Respond answers a well-formed chat request. Where it is nil or gives nil, the server makes up a reply that fits.
	Respond func(Chat) http.HandlerFunc
}

// Request is what a Server was sent.
type Request struct {
	Path   string
	Header http.Header
	Body   []byte
}

// Server stops when its test ends.
type Server struct {
	// URL is the API's root, ending in /v1.
	URL string

	options  Options
	mutex    sync.Mutex
	queue    []http.HandlerFunc
	requests []Request
}

// New starts a server.
func New(t testing.TB, options Options) *Server {
	t.Helper()
	s := &Server{options: options}
	listening := httptest.NewServer(http.HandlerFunc(s.receive))
	t.Cleanup(listening.Close)
	s.URL = listening.URL + "/v1"
	return s
}

// Next has the coming requests answered by these handlers, one each. After them the server behaves well again.
func (s *Server) Next(handlers ...http.HandlerFunc) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.queue = append(s.queue, handlers...)
}

// Requests lists what has been sent so far.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) receive(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The client has gone.
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	answer := s.Answer
	s.mutex.Lock()
	s.requests = append(s.requests, Request{Path: r.URL.RequestURI(), Header: r.Header.Clone(), Body: body})
	if len(s.queue) > 0 {
		answer, s.queue = s.queue[0], s.queue[1:]
	}
	s.mutex.Unlock()
	answer(w, r)
}

// Answer is the server behaving well.
func (s *Server) Answer(w http.ResponseWriter, r *http.Request) { s.answerTo(r)(w, r) }

func (s *Server) answerTo(r *http.Request) http.HandlerFunc {
	authorization := r.Header.Get("Authorization")
	body, _ := io.ReadAll(r.Body) // It is in memory already.
	switch {
	case s.options.Key != "" && authorization != "Bearer "+s.options.Key:
		return Fail(http.StatusUnauthorized, "invalid_api_key", "This key is not known: "+strings.TrimPrefix(authorization, "Bearer "))
	case r.Header.Get("Content-Type") != "application/json":
		return Fail(http.StatusBadRequest, "invalid_content_type", "The body must be application/json.")
	case r.Method == http.MethodPost && r.URL.Path == "/v1/embeddings":
		return s.embed(body)
	case r.Method == http.MethodPost && r.URL.Path == "/v1/chat/completions":
		return s.chat(body)
	}
	return Fail(http.StatusNotFound, "unknown_url", "There is no route "+r.Method+" "+r.URL.Path)
}

// object is a JSON object.
type object map[string]any

func replyJSON(status int, body object) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // It fails only when the client has gone.
	}
}
