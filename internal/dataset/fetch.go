package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/progress"
	"cultureboard/internal/text"
)

// limits bound the fetching of one file. There is no overall time-out, so that a slow line still gets there.
type limits struct {
	connect, stall time.Duration
	retries        int
	firstWait      time.Duration
	size           int64
}

// fetch gets one file, which must have the checksum unless that is "".
func fetch(ctx context.Context, from *url.URL, checksum string, within limits, reporter *progress.Reporter, label string) ([]byte, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, from.String(), nil)
	if err != nil {
		return nil, err
	}
	// The body is read inside the retry loop, so that a broken transfer is tried again too.
	var content []byte
	request.SetResponseHandler(func(response *http.Response) (err error) {
		if response.StatusCode == http.StatusOK {
			bar := reporter.Start(path.Base(from.Path), response.ContentLength)
			defer bar.Finish()
			content, err = io.ReadAll(bar.NewProxyReader(io.LimitReader(response.Body, within.size+1)))
		}
		return err
	})

	response, err := newClient(within, func() { reporter.Note("%s ... trying again", label) }).Do(request)
	if response != nil {
		_ = response.Body.Close() // All that is wanted of it has been read.
	}
	switch got := upstream.Checksum(content); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, unavailable(from, transportCause(err))
	case response.StatusCode != http.StatusOK:
		return nil, unavailable(from, fmt.Sprintf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode)))
	case int64(len(content)) > within.size:
		return nil, benchmark.Errorf(benchmark.Invalid, "%s is larger than the limit of %s", from.Redacted(), text.Bytes(within.size))
	case checksum != "" && got != checksum:
		return nil, benchmark.Errorf(benchmark.Invalid, "%s is not the pinned file: its SHA-256 is %s, not %s",
			from.Redacted(), got, checksum)
	}
	return content, nil
}

func newClient(within limits, onRetry func()) *retryablehttp.Client {
	dialer := net.Dialer{Timeout: within.connect}
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment,
		// An idle connection would use up its stall time before the next request.
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dialer.DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return deadlineConn{Conn: conn, stall: within.stall}, nil
		},
	}
	return &retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: transport},
		RetryMax:     within.retries,
		RetryWaitMin: within.firstWait,
		RetryWaitMax: within.stall,
		CheckRetry:   retryablehttp.DefaultRetryPolicy,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		Backoff: func(minWait, maxWait time.Duration, attempt int, response *http.Response) time.Duration {
			onRetry()
			// The default follows Retry-After however long it is.
			return min(maxWait, retryablehttp.DefaultBackoff(minWait, maxWait, attempt, response))
		},
	}
}

// deadlineConn fails a read that brings nothing for too long, be it of the handshake, the headers or the body.
type deadlineConn struct {
	net.Conn
	stall time.Duration
}

func (c deadlineConn) Read(buffer []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(c.stall)); err != nil {
		return 0, err
	}
	return c.Conn.Read(buffer)
}

func transportCause(err error) string {
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, context.DeadlineExceeded):
		return "the server stopped answering"
	case errors.Is(err, io.ErrUnexpectedEOF):
		return "the connection closed before the end of the file"
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err.Error()
	}
	return err.Error()
}

func unavailable(from *url.URL, cause string) error {
	return benchmark.Errorf(benchmark.Unavailable, "could not download %s: %s", from.Redacted(), cause)
}
