package web

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/board"
)

// stream sends a file about a board as it is written, for one that is too large to be made whole first.
func (s *Server) stream(r *request, c echo.Context, b *board.Board, out download, write func(io.Writer) error) error {
	// Hiding something raises the generation, and changes the files of old revisions too.
	tag := fmt.Sprintf(`"%x-%x-%x"`, b.Revision.ID, b.Revision.CreatedAt.Unix(), r.snapshot.Generation)
	out.response, out.etag = c.Response(), "W/"+tag
	switch {
	case strings.Contains(c.Request().Header.Get("If-None-Match"), tag):
		out.start(http.StatusNotModified)
		return nil
	case c.Request().Method == http.MethodHead:
		out.start(http.StatusOK)
		return nil
	}
	err := write(&out)
	if err != nil && c.Response().Committed {
		if !out.broken {
			s.handleError(err, c)
			c.Response().Flush() // its last bytes may say that it is broken off
		}
		// Ending the answer in good order would pass half a file off as a whole one.
		panic(http.ErrAbortHandler)
	}
	return err
}

// download sends its headers with the first byte, so that an error before that is still an ordinary answer.
type download struct {
	contentType, filename string

	response *echo.Response
	etag     string
	// broken is set once the reader has gone.
	broken bool
}

func (d *download) start(status int) {
	header := d.response.Header()
	header.Set(echo.HeaderContentType, d.contentType)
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
