package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/route"
	"cultureboard/internal/view"
	"cultureboard/static"
)

// serveMedia sends a sample's file or its thumbnail. Media is reached only through a sample that the reader may see;
// no route takes a hash or a URL.
func (s *Server) serveMedia(r *request, c echo.Context) error {
	var sample catalog.Sample
	v, err := inTurn(r, func(r *request) (v *view.View, err error) {
		v, sample, _, err = r.sample(false)
		return v, err
	})
	if err != nil {
		return err
	}
	hash, mediaType := sample.File.Hash, sample.File.Type
	if strings.HasSuffix(c.Path(), route.SampleThumbnail) {
		if v.HasPreview(sample) {
			return s.servePreview(r, c, sample.Media)
		}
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
	sendMedia(c, content, mediaType, hash)
	return nil
}

// serveInput sends a thumbnail of the picture that comes with a prompt.
func (s *Server) serveInput(r *request, c echo.Context) error {
	v, err := inTurn(r, (*request).boardView)
	if err != nil {
		return err
	}
	if v.Prompt == nil {
		return benchmark.Errorf(benchmark.Invalid, "name the prompt with ?prompt=; the Prompts page lists them all")
	}
	if v.InputLink(v.Prompt) == "" {
		return benchmark.Errorf(benchmark.NotFound, "this prompt has no picture here")
	}
	return s.servePreview(r, c, v.Prompt.Input.URL)
}

// servePreview sends the thumbnail of a picture on another host, or leads to a placeholder.
func (s *Server) servePreview(r *request, c echo.Context, address string) error {
	thumbnail, err := s.Previews.Thumbnail(r.ctx, address)
	if err != nil {
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		return c.Redirect(http.StatusFound, static.URL("no-preview.svg"))
	}
	digest := sha256.Sum256(thumbnail)
	sendMedia(c, bytes.NewReader(thumbnail), "image/jpeg", hex.EncodeToString(digest[:]))
	return nil
}

func sendMedia(c echo.Context, content io.ReadSeeker, mediaType, hash string) {
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, mediaType)
	// Should a file turn out to be something else as well, it can do nothing.
	header.Set(echo.HeaderContentSecurityPolicy,
		"default-src 'none'; media-src 'self'; img-src 'self'; style-src 'unsafe-inline'; sandbox allow-same-origin")
	// Browsers must ask again each time, so that a file that is taken down goes at once.
	header.Set(echo.HeaderCacheControl, "private, no-cache")
	header.Set("Etag", `"`+hash[:24]+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, content)
}
