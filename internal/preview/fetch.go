package preview

import (
	"context"
	"fmt"
	"io"

	"cultureboard/internal/intake/media"
	"cultureboard/internal/tempfile"
)

// fetch downloads a picture and makes its thumbnail.
func (s *Service) fetch(ctx context.Context, address string) (thumbnail []byte, err error) {
	defer func() {
		// No request's recovery reaches this goroutine, and a decoder's fault must not end the server.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	fetcher := Fetcher{Hosts: s.Hosts, Bytes: s.Limits.Bytes, UserAgent: s.UserAgent, Timeout: s.Timeout, Transport: s.Transport}
	file, err := tempfile.Fill(s.folder.spoolDir(), func(w io.Writer) error { return fetcher.Copy(ctx, w, address) })
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if thumbnail, err = media.Preview(ctx, io.NewSectionReader(file, 0, file.Size()), s.Limits); err != nil {
		return nil, fmt.Errorf("what the host sent %w", err)
	}
	return thumbnail, nil
}
