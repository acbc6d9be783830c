package web

import (
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/route"
)

// serveMedia sends a sample's file or its thumbnail. Media is reached only through a sample that the reader may see;
// no route takes a hash.
func (s *Server) serveMedia(r *request, c echo.Context) error {
	_, sample, _, err := r.sample(false)
	if err != nil {
		return err
	}
	hash, mediaType := sample.File.Hash, sample.File.Type
	if strings.HasSuffix(c.Path(), route.SampleThumbnail) {
		hash, mediaType = sample.File.Thumbnail, "image/jpeg"
	}
	if hash == "" || !media.Allowed(mediaType) {
		return benchmark.Errorf(benchmark.NotFound, "this sample has no such file here")
	}
	content, err := s.Blobs.Open(r.ctx, hash)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // it was only read
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, mediaType)
	// Should a file turn out to be something else as well, it can do nothing.
	header.Set(echo.HeaderContentSecurityPolicy,
		"default-src 'none'; media-src 'self'; img-src 'self'; style-src 'unsafe-inline'; sandbox allow-same-origin")
	// Browsers must ask again each time, so that a file that is taken down goes at once.
	header.Set(echo.HeaderCacheControl, "private, no-cache")
	header.Set("Etag", `"`+hash[:24]+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, content)
	return nil
}
