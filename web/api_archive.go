package web

import (
	"github.com/labstack/echo/v4"

	"cultureboard/internal/export/archive"
	"cultureboard/internal/route"
)

func (s *Server) serveArchive(r *request, c echo.Context) error {
	b, err := inTurn(r, (*request).board)
	if err != nil {
		return err
	}
	if err := archive.Permit(b); err != nil {
		return err
	}
	return s.stream(r, c, b, download{contentType: "application/zip", filename: archive.Name(b) + ".zip"}, func(w *pieces) error {
		return archive.Write(r.ctx, w, s.Blobs, r.snapshot, b, r.origin+route.ToRevision(b.Revision).String())
	})
}
