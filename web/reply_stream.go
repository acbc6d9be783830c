package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/board"
)

// stream sends a file about a board as it is written, for one that is too large to be made whole first.
func (s *Server) stream(r *request, c echo.Context, b *board.Board, out download, write func(*pieces) error) error {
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
	err := s.inPieces(r, clientOf(c), &out, write)
	if err != nil && c.Response().Committed {
		if !out.broken {
			s.handleError(err, c)
			c.Response().Flush()
		}
		// Ending the answer in good order would pass half a file off as a whole one.
		panic(http.ErrAbortHandler)
	}
	return err
}

// inPieces waits for a turn to make a file, and sends what is left when its maker has done.
func (s *Server) inPieces(r *request, client string, out *download, write func(*pieces) error) error {
	leave, err := s.downloads.clients.Admit(client)
	if err != nil {
		return err
	}
	defer leave()
	turn, err := s.downloads.lines.Enter(r.ctx)
	if err != nil {
		return err
	}
	defer turn.Leave()
	file := &pieces{ctx: r.ctx, turn: turn, client: out, folder: s.SpoolDir}
	defer file.discard()
	err = write(file)
	if err != nil && !out.response.Committed {
		return err
	}
	// A file that fails half way still gets its last bytes, which may say that it is broken off.
	err = errors.Join(err, file.send())
	if err == nil && !out.response.Committed {
		out.start(http.StatusOK) // an empty file has its headers too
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
	// A private route has said "no-store" already.
	header.Set(echo.HeaderCacheControl, cmp.Or(header.Get(echo.HeaderCacheControl), "no-cache"))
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
