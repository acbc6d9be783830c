package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/export/archive"
	"cultureboard/internal/route"
)

func (s *Server) serveArchive(r *request, c echo.Context) error {
	b, err := r.board()
	if err != nil {
		return err
	}
	if err := archive.Permit(b); err != nil {
		return err
	}
	// Hiding something raises the generation, and changes the archives of old revisions too.
	tag := fmt.Sprintf(`"%x-%x-%x"`, b.Revision.ID, b.Revision.CreatedAt.Unix(), r.snapshot.Generation)
	out := &download{response: c.Response(), filename: archive.Name(b) + ".zip", etag: "W/" + tag}
	switch {
	case strings.Contains(c.Request().Header.Get("If-None-Match"), tag):
		out.start(http.StatusNotModified)
		return nil
	case c.Request().Method == http.MethodHead:
		out.start(http.StatusOK)
		return nil
	}
	err = s.Archives.Write(r.ctx, out, r.snapshot, b, r.origin+route.ToRevision(b.Revision).String())
	if err != nil && c.Response().Committed {
		if !out.broken {
			s.handleError(err, c)
		}
		// Ending the answer in good order would pass half an archive off as a whole one.
		panic(http.ErrAbortHandler)
	}
	return err
}

// download sends its headers with the first byte, so that an error before that is still an ordinary answer.
type download struct {
	response       *echo.Response
	filename, etag string
	// broken is set once the reader has gone.
	broken bool
}

func (d *download) start(status int) {
	header := d.response.Header()
	header.Set(echo.HeaderContentType, "application/zip")
	header.Set(echo.HeaderContentDisposition, attachment(d.filename))
	header.Set(echo.HeaderCacheControl, "no-cache")
	header.Set("Etag", d.etag)
	d.response.WriteHeader(status)
}

func (d *download) Write(content []byte) (int, error) {
	if !d.response.Committed {
		d.start(http.StatusOK)
	}
	written, err := d.response.Write(content)
	d.broken = err != nil
	return written, err
}
