package openai

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/text"
)

// maxQuoteLength is how many characters of a server's own words an error repeats.
const maxQuoteLength = 300

// explain turns the last attempt into an error that says what to do.
func (c *Client) explain(last attempt, attempts int) error {
	code := benchmark.Invalid
	if last.retryable() {
		code = benchmark.Unavailable
	}
	cause := c.cause(last)
	if attempts > 1 {
		cause += fmt.Sprintf(", on the last of %d attempts", attempts)
	}
	return c.errorf(code, "%s. %s", cause, c.advice(last))
}

func (c *Client) advice(last attempt) string {
	urlFlag, keyFlag := c.config.URLSetting, c.config.KeySetting
	asked, _ := last.retryAfter()
	switch status := last.status; {
	case last.retryable() && asked > maxWait:
		return fmt.Sprintf("It asks to be left for %s; try again then", asked.Round(time.Second))
	case last.retryable() && last.err != nil:
		return "Check that it is running and that " + urlFlag + " is right, then try again"
	case last.retryable():
		return "Try again later"
	case last.err != nil:
		return "Check " + urlFlag
	case last.filtered():
		return "Its content filter stopped the request"
	case capMessage.Match(last.body):
		return "The key has spent what it may: raise its limit, or set another " + keyFlag
	case last.outOfCredit():
		return "The account has too little credit: add some, or set another " + keyFlag
	case status == http.StatusUnauthorized, status == http.StatusForbidden, last.badKey():
		if c.config.Key == "" {
			return "No key was sent: set " + keyFlag
		}
		return "Check " + keyFlag + ", and that the key may use this model"
	case status == http.StatusTooManyRequests:
		return "The key's quota is used up: raise it, or set another " + keyFlag
	case status >= 300 && status < 400:
		target, _, _ := strings.Cut(last.header.Get("Location"), "?")
		return fmt.Sprintf("Its redirect to %s is not followed; if you trust that address, set %s to it", c.quote(target), urlFlag)
	case last.fault() == Oversized:
		return "Raise the server's limit, or send less"
	case last.objection() == toTemperature:
		return "Give " + c.config.TemperatureSetting + " 1, which leaves a model at its own default"
	}
	return "Check that it serves this model under this name, and that " + urlFlag + " is the API's address, which mostly ends in /v1"
}

func (c *Client) malformed(wanted string, body []byte) error {
	return failure{fault: Malformed, error: c.errorf(benchmark.Unavailable,
		"sent a reply that is not %s (%s). Check that %s is the API's address, which mostly ends in /v1",
		wanted, c.quote(string(body)), c.config.URLSetting)}
}

// cause completes "the endpoint …".
func (c *Client) cause(a attempt) string {
	if a.err == nil {
		answer := strings.TrimSpace(fmt.Sprintf("answered %d %s", a.status, http.StatusText(a.status)))
		if message := a.message(); message != "" {
			answer += " (" + c.quote(message) + ")"
		}
		return answer
	}
	err := a.err
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		if wrapped.Timeout() {
			return fmt.Sprintf("did not answer in time (the limit is %s)", c.config.Timeout)
		}
		err = wrapped.Err // The wrapper repeats the address, query and all.
	}
	switch {
	case errors.Is(err, errReplyTooLarge):
		return "sent a reply of more than " + text.Count(int(c.config.MaxReplyBytes), "byte")
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return "broke off its reply"
	}
	return "could not be reached (" + c.withoutKey(err.Error()) + ")"
}

// quote makes a server's words fit to show: short, on one line, and without the key, which some servers repeat.
func (c *Client) quote(words string) string {
	words = text.CollapseSpace(c.withoutKey(words))
	if short := fmt.Sprintf("%.*s", maxQuoteLength, words); short != words {
		words = short + "…"
	}
	return strconv.Quote(words)
}

func (c *Client) withoutKey(text string) string {
	key := c.config.Key
	if key == "" {
		return text
	}
	return strings.NewReplacer(key, "[key]", url.QueryEscape(key), "[key]", strings.ReplaceAll(key, "/", `\/`), "[key]").Replace(text)
}

// errorf names the endpoint without the password or query that its address may hold.
func (c *Client) errorf(code benchmark.Code, format string, args ...any) error {
	shown := url.URL{Scheme: c.base.Scheme, Host: c.base.Host, Path: c.base.Path}
	return benchmark.Errorf(code, "the %s endpoint at %s %s", c.config.Name, &shown, fmt.Sprintf(format, args...))
}
