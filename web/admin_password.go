package web

import (
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/auth"
)

func (s *Server) passwordPage(r *request, admin components.Admin) (templ.Component, error) {
	events, err := s.Store.AuditLogOf(r.ctx, admin.Maintainer)
	var changed time.Time
	for _, event := range events {
		if event.Action == auth.ChangedPassword {
			changed = event.CreatedAt
		}
	}
	return components.PasswordPage(admin, changed), err
}

func (s *Server) changePassword(r *request, c echo.Context, given adminInput) (string, error) {
	typed := auth.PasswordChange{
		Current: c.FormValue("current_password"), New: c.FormValue("new_password"), Repeated: c.FormValue("repeated_password"),
	}
	return r.link.Path, s.Maintainers.ChangePassword(r.ctx, given.maintainer, sessionOf(c), typed)
}
