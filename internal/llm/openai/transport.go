package openai

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
)

var errReplyTooLarge = errors.New("reply too large")

// bufferingTransport reads the body as part of the round trip, so that a broken transfer fails the attempt.
type bufferingTransport struct {
	limit  int64
	finish bool
}

func (t bufferingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if deadline, bounded := request.Context().Deadline(); bounded && t.finish && request.Context().Err() == nil {
		untilTimeout, release := context.WithDeadline(context.WithoutCancel(request.Context()), deadline)
		defer release()
		request = request.WithContext(untilTimeout)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, t.limit+1))
	_ = response.Body.Close() // All that is wanted of it has been read.
	switch {
	case err != nil:
		return nil, err
	case int64(len(body)) > t.limit:
		return nil, errReplyTooLarge
	case response.StatusCode == http.StatusOK && endsEarly(body):
		return nil, io.ErrUnexpectedEOF
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// endsEarly finds a reply that was cut off where HTTP cannot tell, as behind a proxy that states no length.
func endsEarly(body []byte) bool {
	err := json.NewDecoder(bytes.NewReader(body)).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// stayOnServer follows only a redirect that keeps the scheme, host, port and method. Go's own rule would hand the
// key to a subdomain or another port, and the texts to anyone.
func stayOnServer(next *http.Request, earlier []*http.Request) error {
	first := earlier[0]
	if len(earlier) > 3 || next.Method != first.Method || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host {
		return http.ErrUseLastResponse
	}
	return nil
}
