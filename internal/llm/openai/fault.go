package openai

import (
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"regexp"
)

// Fault tells a caller with many requests whether to go on after one has failed.
type Fault int

// The kinds of fault.
const (
	Permanent Fault = iota // any request would fail, as with a wrong key or no server
	Transient              // this request kept failing or timing out, though the server is there
	Malformed              // the reply was not the API's
	Rejected               // the server will not take this request
	Oversized              // a smaller request may succeed
	Filtered               // a content filter stopped it
)

type failure struct {
	error
	fault Fault
	// parameter is the part of the request that the server blames, if any.
	parameter string
}

func (f failure) Unwrap() error { return f.error }

// FaultOf is Permanent for an error that did not come from a request.
func FaultOf(err error) Fault {
	failed, _ := errors.AsType[failure](err)
	return failed.fault
}

// The API has no status for these, so they are told by how servers word a 400.
var (
	sizeMessage   = regexp.MustCompile(`(?i)too (many|large|long)|batch.?size|max(imum)?\b|at most|exceed|larger than|or less`)
	filterMessage = regexp.MustCompile(`"content_(filter|policy_violation)"`)
)

func (a attempt) fault() Fault {
	asked, _ := a.retryAfter()
	network, isNetwork := errors.AsType[*net.OpError](a.err)
	switch {
	case isNetwork && network.Op == "dial", asked > maxWait:
		return Permanent
	case a.retryable():
		return Transient
	case a.status == http.StatusRequestEntityTooLarge:
		return Oversized
	case a.status != http.StatusBadRequest && a.status != http.StatusUnprocessableEntity, a.parameter() == "temperature":
		return Permanent
	case filterMessage.Match(a.body):
		return Filtered
	case sizeMessage.MatchString(a.message()):
		return Oversized
	}
	return Rejected
}

func (a attempt) parameter() string {
	var reply struct{ Error struct{ Param string } }
	_ = json.Unmarshal(a.body, &reply) // Any other shape blames nothing.
	return reply.Error.Param
}
