package web

import (
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/auth"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
)

const (
	signInPath    = route.Review + "/sign-in"
	sessionCookie = "cultureboard_session"
)

func sessionOf(c echo.Context) string {
	if cookie, err := c.Cookie(sessionCookie); err == nil {
		return cookie.Value
	}
	return ""
}

func (s *Server) signedIn(c echo.Context) (string, error) {
	return s.Maintainers.OfSession(c.Request().Context(), sessionOf(c))
}

// formToken ties a form to its session: another site can make a browser send the cookie, but cannot read this.
func formToken(c echo.Context) string { return auth.Hash("form", sessionOf(c)) }

func (s *Server) setSession(c echo.Context, secret string, seconds int) {
	c.SetCookie(&http.Cookie{
		Name: sessionCookie, Value: secret, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(s.BaseURL, "https://") || c.Scheme() == "https",
	})
}

func showSignIn(_ *request, c echo.Context) error {
	return show(c, http.StatusOK, components.SignInPage("", components.FormError{}))
}

func (s *Server) signIn(r *request, c echo.Context) error {
	name := c.FormValue("name")
	secret, err := s.Maintainers.SignIn(r.ctx, name, c.FormValue("password"), clientOf(c))
	if err != nil {
		if status, refusal, ok := formError(c, err); ok {
			return show(c, status, components.SignInPage(name, refusal))
		}
		return err
	}
	if err := s.Maintainers.SignOut(r.ctx, sessionOf(c)); err != nil {
		return err
	}
	s.setSession(c, secret, int(auth.SessionLength.Seconds()))
	return c.Redirect(http.StatusSeeOther, route.Review)
}

func (s *Server) signOut(r *request, c echo.Context, _ adminInput) (string, error) {
	s.setSession(c, "", -1)
	return signInPath, s.Maintainers.SignOut(r.ctx, sessionOf(c))
}

// adminPage makes a page that only maintainers see.
type adminPage func(*request, components.Admin) (templ.Component, error)

func (s *Server) asAdminPage(page adminPage) handlerFunc {
	return func(r *request, c echo.Context) error {
		maintainer, err := s.signedIn(c)
		if err != nil {
			return err
		}
		if maintainer == "" {
			return c.Redirect(http.StatusSeeOther, signInPath)
		}
		made, err := page(r, components.Admin{Maintainer: maintainer, FormToken: formToken(c)})
		if err != nil {
			return err
		}
		return show(c, http.StatusOK, made)
	}
}

// adminInput is who acts, and what they said, by form or as JSON.
type adminInput struct {
	maintainer string
	Reason     string `json:"reason"`
	Supersede  bool   `json:"supersede"`
}

// adminAction does something as a maintainer, and says which page shows the outcome.
type adminAction func(*request, echo.Context, adminInput) (next string, err error)

// run reads what a maintainer sent, and does the action with it.
func (do adminAction) run(r *request, c echo.Context, maintainer string) (next string, err error) {
	given := adminInput{maintainer: maintainer}
	if !strings.HasPrefix(c.Request().Header.Get(echo.HeaderContentType), echo.MIMEApplicationJSON) {
		given.Reason = c.FormValue("reason")
		given.Supersede = slices.Contains([]string{"true", "on", "yes", "1"}, strings.ToLower(c.FormValue("supersede")))
	} else if err := json.NewDecoder(c.Request().Body).Decode(&given); err != nil && !errors.Is(err, io.EOF) {
		return "", benchmark.Errorf(benchmark.Invalid, `the body must be JSON such as {"reason": "…"} or {"supersede": true}`)
	}
	return do(r, c, given)
}

func (s *Server) asAdminForm(do adminAction) handlerFunc {
	return func(r *request, c echo.Context) error {
		maintainer, err := s.signedIn(c)
		if err != nil {
			return err
		}
		if maintainer == "" || subtle.ConstantTimeCompare([]byte(c.FormValue("csrf")), []byte(formToken(c))) != 1 {
			return benchmark.Errorf(benchmark.Forbidden,
				"nothing was done: this needs a maintainer's session and a form from it. Sign in at /review and try again")
		}
		next, err := do.run(r, c, maintainer)
		if err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, next)
	}
}

// withToken does an action for a maintainer's API token, and then answers.
func (s *Server) withToken(do adminAction, answer handlerFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		maintainer, err := s.Maintainers.OfToken(r.ctx, bearer(c))
		switch {
		case err != nil:
			return err
		case bearer(c) == "":
			return benchmark.Errorf(benchmark.Unauthorised, "send a maintainer's token as `Authorization: Bearer TOKEN`")
		case maintainer == "":
			return benchmark.Errorf(benchmark.Forbidden, "only a maintainer can do this, and this token is not a maintainer's")
		}
		if _, err := do.run(r, c, maintainer); err != nil {
			return err
		}
		return answer(r, c)
	}
}
