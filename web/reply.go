package web

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
)

// reply is a whole answer, made before any of it is sent so that a failure never leaves half a page.
type reply struct {
	contentType string
	body        []byte
	// filename makes the reply a download.
	filename string
	redirect string
	// pending marks a reply that only says that the real one is not ready.
	pending bool
	// partial marks a page that will soon have more, and so must not be cached.
	partial bool
}

// pageBuffers spares each page the copies that a growing buffer makes, which took a twentieth of its time.
var pageBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func pageReply(ctx context.Context, page templ.Component) (reply, error) {
	body, _ := pageBuffers.Get().(*bytes.Buffer)
	defer pageBuffers.Put(body)
	body.Reset()
	err := page.Render(ctx, body)
	return reply{contentType: "text/html; charset=utf-8", body: bytes.Clone(components.InReadingOrder(body.Bytes()))}, err
}

func jsonReply[Document any](document Document) (reply, error) {
	body, err := json.Marshal(document)
	return reply{contentType: "application/json", body: append(body, '\n')}, err
}

func show(c echo.Context, status int, page templ.Component) error {
	ctx := components.WithPath(c.Request().Context(), c.Request().URL.Path)
	if preview, isShared := c.Get(formPreviewKey).(*components.Preview); isShared && status == http.StatusOK {
		ctx = components.WithPreview(ctx, preview)
	}
	made, err := pageReply(ctx, page)
	if err != nil {
		return err
	}
	return c.Blob(status, made.contentType, made.body)
}

func noContent(_ *request, c echo.Context) error { return c.NoContent(http.StatusNoContent) }
