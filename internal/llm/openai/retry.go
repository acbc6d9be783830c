package openai

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxRetries = 5
	// maxWait is the longest Retry-After that is waited for. Past it, the user is told instead.
	maxWait = 2 * time.Minute
	// rateLimitFactor stretches the waits after a 429 to a minute in all, the span over which most limits count.
	rateLimitFactor = 4
)

// attempt is how one request ended: with err, or with a reply.
type attempt struct {
	err    error
	status int
	header http.Header
	body   []byte
}

// send repeats a request while that may help, and returns the last attempt.
func (c *Client) send(request *retryablehttp.Request) (last attempt, attempts int) {
	retrier := retryablehttp.Client{
		HTTPClient:   c.http,
		RetryMax:     maxRetries,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			attempts++
			last = attempt{err: err}
			if err == nil {
				last.body, last.err = io.ReadAll(response.Body)
				last.status, last.header = trueStatus(response.StatusCode, last.body), response.Header
			}
			asked, _ := last.retryAfter()
			return ctx.Err() == nil && last.retryable() && asked <= maxWait, nil
		},
		Backoff: func(_, _ time.Duration, retry int, _ *http.Response) time.Duration {
			wait, asked := last.retryAfter()
			if !asked {
				wait = c.config.FirstWait << retry
				if last.status == http.StatusTooManyRequests {
					wait *= rateLimitFactor
				}
			}
			if c.config.OnRetry != nil {
				c.config.OnRetry(c.cause(last), wait)
			}
			return wait
		},
	}
	// CheckRetry has seen every outcome but the end of the context, which the caller looks at.
	if response, _ := retrier.Do(request); response != nil {
		_ = response.Body.Close()
	}
	return last, attempts
}

// retryable says whether the same request could succeed later.
func (a attempt) retryable() bool {
	if a.err != nil {
		_, untrusted := errors.AsType[*tls.CertificateVerificationError](a.err)
		return !untrusted && !errors.Is(a.err, http.ErrSchemeMismatch) && !errors.Is(a.err, errReplyTooLarge)
	}
	switch a.status {
	case http.StatusRequestTimeout:
		return true
	case http.StatusTooManyRequests:
		return !bytes.Contains(a.body, []byte(`"insufficient_quota"`))
	}
	return a.status >= 500 && a.status != http.StatusNotImplemented && !a.filtered()
}

// retryAfter reads the header in both its forms: seconds, or a date.
func (a attempt) retryAfter() (wait time.Duration, asked bool) {
	header := a.header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e9) * float64(time.Second)), true
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date)), true
	}
	return 0, false
}
