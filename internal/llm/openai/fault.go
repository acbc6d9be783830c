package openai

import (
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
	Malformed              // the reply was not the API's, or was broken off
	Rejected               // the server will not take this request
	Oversized              // a smaller request may succeed
	Filtered               // a content filter stopped it
)

type failure struct {
	error
	fault     Fault
	objection objection
}

func (f failure) Unwrap() error { return f.error }

// FaultOf is Permanent for an error that did not come from a request.
func FaultOf(err error) Fault {
	failed, _ := errors.AsType[failure](err)
	return failed.fault
}

// The API has no status for these, or not all servers use it, so they are told by their wording.
var (
	sizeMessage   = regexp.MustCompile(`(?i)too (many|large|long)|batch.?size|max(imum)?\b|at most|exceed|larger than|or less`)
	keyMessage    = regexp.MustCompile(`API key not valid|pass a valid API key`)
	creditMessage = regexp.MustCompile(`credit balance is too low`)
	// capMessage is OpenRouter's for a limit on spending, which more credit does not lift.
	capMessage = regexp.MustCompile(`(Key|Budget) limit exceeded`)
	// filterWords are Azure's codes, which a gateway may quote inside a string, then OpenRouter's words for its own filter
	// and for Gemini's, then Anthropic's and OpenAI's.
	filterWords = regexp.MustCompile(`"content_(filter|policy_violation)\\?"|"flagged_input"|Your input was flagged|` +
		`"error_type":\s*"refusal"|Request blocked: prompt injection|` +
		`Gemini blocked the request|"message":\s*"(PROHIBITED_CONTENT|SAFETY|RECITATION|BLOCKLIST|SPII)"|` +
		`blocked by content filtering policy|flagged as potentially violating`)
)

func (a attempt) fault() Fault {
	asked, _ := a.retryAfter()
	network, isNetwork := errors.AsType[*net.OpError](a.err)
	switch {
	case isNetwork && network.Op == "dial", asked > maxWait:
		return Permanent
	case a.retryable():
		return Transient
	case a.filtered():
		return Filtered
	case a.status == http.StatusRequestEntityTooLarge:
		return Oversized
	case a.status != http.StatusBadRequest && a.status != http.StatusUnprocessableEntity:
		return Permanent
	case a.objection() == toTemperature, a.badKey(), a.outOfCredit():
		return Permanent
	case sizeMessage.MatchString(a.message()):
		return Oversized
	}
	return Rejected
}

func (a attempt) filtered() bool {
	return a.status >= http.StatusBadRequest && filterWords.Match(a.body)
}

// badKey is for Gemini, which answers 400 to a wrong key.
func (a attempt) badKey() bool { return keyMessage.Match(a.body) }

// outOfCredit knows Anthropic's 400 as well as the usual 402.
func (a attempt) outOfCredit() bool {
	return a.status == http.StatusPaymentRequired || creditMessage.Match(a.body)
}
