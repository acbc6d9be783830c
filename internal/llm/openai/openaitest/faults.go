package openaitest

import (
	"io"
	"net/http"
)

type errorReply struct {
	Error struct {
		Message string  `json:"message"`
		Type    string  `json:"type"`
		Param   *string `json:"param"`
		Code    string  `json:"code"`
	} `json:"error"`
}

// Fail answers with an error in the reference's shape.
func Fail(status int, code, message string) http.HandlerFunc {
	var reply errorReply
	reply.Error.Message, reply.Error.Code, reply.Error.Type = message, code, "invalid_request_error"
	if status >= http.StatusInternalServerError {
		reply.Error.Type = "server_error"
	}
	return func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, status, reply) }
}

// RateLimited answers 429 with a Retry-After, in seconds or as a date.
func RateLimited(retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		Fail(http.StatusTooManyRequests, "rate_limit_exceeded", "Slow down.")(w, r)
	}
}

// Reply answers with exactly this body.
func Reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // It fails only when the client has gone.
	}
}

// Hang says nothing until the client gives up.
func Hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// Stall starts a reply, then says no more until the client gives up.
func Stall(w http.ResponseWriter, r *http.Request) {
	Reply(http.StatusOK, `{"object":"list",`)(w, r)
	_ = http.NewResponseController(w).Flush() // It fails only when the client has gone.
	Hang(w, r)
}

// CutOff sends less than it promises, then closes the connection.
func CutOff(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Length", "1000")
	Reply(http.StatusOK, `{"object":"list",`)(w, r)
}
