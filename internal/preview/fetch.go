package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"cultureboard/internal/intake/media"
	"cultureboard/internal/tempfile"
	"cultureboard/internal/text"
)

// fetch downloads a picture and makes its thumbnail.
func (s *Service) fetch(ctx context.Context, address string) (thumbnail []byte, err error) {
	defer func() {
		// No request's recovery reaches this goroutine, and a decoder's fault must not end the server.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	file, err := s.download(ctx, address)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if thumbnail, err = media.Preview(ctx, io.NewSectionReader(file, 0, file.Size()), s.Limits); err != nil {
		return nil, fmt.Errorf("what the host sent %w", err)
	}
	return thumbnail, nil
}

func (s *Service) download(ctx context.Context, address string) (*tempfile.File, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", s.UserAgent)
	client := http.Client{Transport: s.Transport, Timeout: s.Timeout, CheckRedirect: s.checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the host answered %s", response.Status)
	}
	tooLarge := fmt.Errorf("it is over the limit of %s", text.Bytes(s.Limits.Bytes))
	if response.ContentLength > s.Limits.Bytes {
		return nil, tooLarge
	}
	file, err := tempfile.Spool(s.folder.spoolDir(), io.LimitReader(response.Body, s.Limits.Bytes+1))
	if err == nil && file.Size() > s.Limits.Bytes {
		file.Close()
		return nil, tooLarge
	}
	return file, err
}

func (s *Service) checkRedirect(next *http.Request, before []*http.Request) error {
	const maxRedirects = 5
	if !s.Hosts.Allows(next.URL.String()) {
		return errors.New("it redirects to an address that is not https on a listed host")
	}
	if len(before) > maxRedirects {
		return errors.New("it redirects too often")
	}
	return nil
}
