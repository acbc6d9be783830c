package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"cultureboard/internal/text"
)

// Fetcher downloads files that strangers have named: only by https, only from listed hosts, and only up to a size.
type Fetcher struct {
	Hosts     Hosts
	Bytes     int64
	UserAgent string
	// Timeout bounds a whole download. A nil Transport is the default one.
	Timeout   time.Duration
	Transport http.RoundTripper
}

// ErrNoAnswer marks a failure to reach a host at all, which its other addresses are likely to share.
var ErrNoAnswer = errors.New("the host gave no answer")

// ErrLedAway marks a redirect that was not followed because of where it led.
var ErrLedAway = errors.New("it redirects to an address that is not https on a listed host")

// Copy writes what is at an address. After an error, what was written is to be thrown away.
func (f Fetcher) Copy(ctx context.Context, w io.Writer, address string) error {
	response, err := f.get(ctx, address)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the host answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	tooLarge := fmt.Errorf("it is over the limit of %s", text.Bytes(f.Bytes))
	if response.ContentLength > f.Bytes {
		return tooLarge
	}
	size, err := io.Copy(w, io.LimitReader(response.Body, f.Bytes+1))
	if size > f.Bytes {
		return tooLarge
	}
	return err
}

func (f Fetcher) get(ctx context.Context, address string) (*http.Response, error) {
	if !f.Hosts.Allows(address) {
		return nil, errors.New("it is not https on a listed host")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", f.UserAgent)
	client := http.Client{Transport: f.Transport, Timeout: f.Timeout, CheckRedirect: f.checkRedirect}
	response, err := client.Do(request)
	failure, failed := errors.AsType[*url.Error](err)
	switch {
	case !failed:
		return response, err
	case response != nil: // only a refused redirect gives both
		return nil, failure.Err
	}
	return nil, fmt.Errorf("%w: %w", ErrNoAnswer, failure.Err)
}

func (f Fetcher) checkRedirect(next *http.Request, before []*http.Request) error {
	const maxRedirects = 5
	if !f.Hosts.Allows(next.URL.String()) {
		return fmt.Errorf("%w (%s://%s)", ErrLedAway, next.URL.Scheme, next.URL.Host)
	}
	if len(before) > maxRedirects {
		return errors.New("it redirects too often")
	}
	return nil
}
