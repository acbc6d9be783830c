package openaitest

import (
	"io"
	"net/http"
)

// Fail answers with an error in the reference's shape.
func Fail(status int, code, message string) http.HandlerFunc {
	details := object{"message": message, "type": "invalid_request_error", "param": nil, "code": code}
	if status >= http.StatusInternalServerError {
		details["type"] = "server_error"
	}
	return replyJSON(status, object{"error": details})
}

// FailUnder200 answers as OpenRouter does when its provider fails after the status was sent.
func FailUnder200(status int, message string) http.HandlerFunc {
	return replyJSON(http.StatusOK, object{"error": object{"code": status, "message": message}})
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
