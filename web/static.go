package web

import (
	"context"

	"github.com/labstack/echo/v4"

	"cultureboard/static"
)

func (s *Server) serveStatic(c echo.Context) error {
	file, current, err := static.Find(c.Param("*"))
	if err != nil {
		return echo.ErrNotFound
	}
	cached, err := s.replies.Get(c.Request().Context(), replyKey{address: file.Name}, func(context.Context) (*cachedReply, error) {
		content, err := file.Read()
		if err != nil {
			return nil, err
		}
		return newCachedReply(reply{contentType: file.ContentType, body: content})
	})
	if err != nil {
		return err
	}
	if !current {
		return cached.send(c, "no-cache")
	}
	return cached.send(c, "public, max-age=31536000, immutable")
}
