package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"
)

// cachedReply is a reply made ready to be sent many times.
type cachedReply struct {
	reply
	compressed []byte
	etag       string
}

// The standard library's gzip took a sixth of the time of a page not asked before.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func newCachedReply(made reply) (*cachedReply, error) {
	digest := sha256.Sum256(made.body)
	// The tag is weak because it stands for the compressed and the plain body alike.
	cached := &cachedReply{reply: made, etag: `W/"` + base64.RawURLEncoding.EncodeToString(digest[:15]) + `"`}
	// A body that grew as it was written can hold twice what the cache is charged for it.
	if cap(made.body) > len(made.body)*9/8 {
		cached.body = bytes.Clone(made.body)
	}

	var compressed bytes.Buffer
	compressor, _ := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&compressed)
	_, err := compressor.Write(made.body)
	if err := errors.Join(err, compressor.Close()); err != nil {
		return nil, err
	}
	if compressed.Len() < len(made.body)*9/10 {
		cached.compressed = bytes.Clone(compressed.Bytes())
	}
	return cached, nil
}

func (cached *cachedReply) size() int {
	const overhead = 1024
	return overhead + len(cached.body) + len(cached.compressed)
}

func (cached *cachedReply) send(c echo.Context, cacheControl string) error {
	r, header := c.Request(), c.Response().Header()
	header.Set(echo.HeaderCacheControl, cacheControl)
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	header.Set("Etag", cached.etag)
	if strings.Contains(r.Header.Get("If-None-Match"), strings.TrimPrefix(cached.etag, "W/")) {
		return c.NoContent(http.StatusNotModified)
	}
	body := cached.body
	if cached.compressed != nil && acceptsGzip(r.Header.Get(echo.HeaderAcceptEncoding)) {
		body = cached.compressed
		header.Set(echo.HeaderContentEncoding, "gzip")
	}
	if cached.filename != "" {
		header.Set(echo.HeaderContentDisposition, attachment(cached.filename))
	}
	header.Set(echo.HeaderContentLength, strconv.Itoa(len(body)))
	return c.Blob(http.StatusOK, cached.contentType, body)
}

func acceptsGzip(accepted string) bool {
	for offer := range strings.SplitSeq(accepted, ",") {
		if coding, weight, weighted := strings.Cut(offer, ";"); strings.TrimSpace(coding) == "gzip" {
			return !weighted || strings.Trim(weight, " q=0.") != ""
		}
	}
	return false
}

func attachment(filename string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": filename})
}
