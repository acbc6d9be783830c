package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"os"
	"path"
	"sync/atomic"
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

type fetcher struct {
	within   limits
	reporter *progress.Reporter
	hosts    Hosts
}

// fetch gets one file, which must have its checksum if that is known.
func (f fetcher) fetch(ctx context.Context, from *url.URL, file upstream.File, label string) ([]byte, error) {
	if reached, tried := f.hosts[from.Host]; tried && !reached {
		return nil, unreachable(from, "the server could not be reached just now")
	}
	content, err := f.get(ctx, from, file.Path, label)
	if err != nil {
		return nil, err
	}
	if int64(len(content)) > f.within.size {
		return nil, refused(from, file.Path, "is larger than the limit of "+text.Bytes(f.within.size), "")
	}
	if got := upstream.Checksum(content); file.SHA256 != "" && got != file.SHA256 {
		return nil, refused(from, file.Path, "is not the pinned file", fmt.Sprintf(": its SHA-256 is %s, not %s", got, file.SHA256))
	}
	return content, nil
}

// get reads at most one byte more than a file may have.
func (f fetcher) get(ctx context.Context, from *url.URL, name, label string) ([]byte, error) {
	// A connection counts once the name, any proxy and the TLS handshake are behind it.
	var connected, everConnected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) {
			connected.Store(true)
			everConnected.Store(true)
		},
	})
	request, err := retryablehttp.NewRequestWithContext(traced, http.MethodGet, from.String(), nil)
	if err != nil {
		return nil, err
	}
	// The body is read inside the retry loop, so that a broken transfer is tried again too.
	var content []byte
	request.SetResponseHandler(func(response *http.Response) (err error) {
		if response.StatusCode == http.StatusOK {
			bar := f.reporter.Start(path.Base(from.Path), response.ContentLength)
			defer bar.Finish()
			content, err = io.ReadAll(bar.NewProxyReader(io.LimitReader(response.Body, f.within.size+1)))
		}
		return err
	})

	retried := false
	client := newClient(f.within, func() {
		retried = true
		f.reporter.Note("%s ... trying again", label)
	})
	client.CheckRetry = func(ctx context.Context, response *http.Response, err error) (bool, error) {
		if f.hosts != nil && retried && !f.hosts[from.Host] && !everConnected.Load() {
			return false, nil
		}
		return retryablehttp.DefaultRetryPolicy(ctx, response, err)
	}
	response, err := client.Do(request)
	if response != nil {
		_ = response.Body.Close() // All that is wanted of it has been read.
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if f.hosts != nil {
		f.hosts[from.Host] = everConnected.Load()
	}
	switch {
	case err != nil && !connected.Load():
		return nil, unreachable(from, transportCause(err))
	case err != nil:
		// The network's own words can hold addresses.
		return nil, &DownloadError{Summary: "the download of " + name + " broke off", err: unavailable(from, transportCause(err))}
	case response.StatusCode != http.StatusOK:
		cause := fmt.Sprintf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
		return nil, &DownloadError{Summary: cause + " for " + name, err: unavailable(from, cause)}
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

func unreachable(from *url.URL, cause string) error {
	return &DownloadError{Summary: "no connection could be made", Unreachable: true, err: unavailable(from, cause)}
}

func refused(from *url.URL, name, fault, detail string) error {
	return &DownloadError{
		Summary: name + " " + fault,
		err:     benchmark.Errorf(benchmark.Invalid, "%s %s%s", from.Redacted(), fault, detail),
	}
}
