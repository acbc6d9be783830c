package web

import (
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/auth"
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

// signInLink leads to the form, and from there to one of the maintainers' pages.
func signInLink(next route.Link) string {
	if next.String() == route.Review {
		return signInPath
	}
	return signInPath + "?" + url.Values{"next": {next.String()}}.Encode()
}

// nextPage is where signing in leads. Anyone can write the link that says so, and so all but a maintainers' page of
// this site gives the queue.
func nextPage(c echo.Context) string {
	given, err := url.Parse(c.FormValue("next"))
	if err != nil || given.Scheme != "" || given.Host != "" {
		return route.Review
	}
	isPlain := given.RawPath == "" && given.Path == path.Clean(given.Path) && !strings.Contains(given.Path, `\`)
	if !isPlain || !strings.HasPrefix(given.Path, route.Review+"/") || given.Path == signInPath {
		return route.Review
	}
	next, err := route.Parse(given)
	if err != nil {
		return route.Review
	}
	return next.String()
}

func (s *Server) showSignIn(_ *request, c echo.Context) error {
	maintainer, err := s.signedIn(c)
	if err != nil {
		return err
	}
	if maintainer != "" {
		return c.Redirect(http.StatusSeeOther, nextPage(c))
	}
	return show(c, http.StatusOK, components.SignInPage(components.SignIn{Next: nextPage(c)}))
}

func (s *Server) signIn(r *request, c echo.Context) error {
	form := components.SignIn{Name: c.FormValue("name"), Next: nextPage(c), Unsent: c.FormValue("unsent")}
	secret, err := s.Maintainers.SignIn(r.ctx, form.Name, c.FormValue("password"), clientOf(c))
	if err != nil {
		if status, refusal, ok := formError(c, err); ok {
			form.Refusal = refusal
			return show(c, status, components.SignInPage(form))
		}
		return err
	}
	if err := s.Maintainers.SignOut(r.ctx, sessionOf(c)); err != nil {
		return err
	}
	s.setSession(c, secret, int(auth.SessionLength.Seconds()))
	return c.Redirect(http.StatusSeeOther, form.Next)
}

// signOut needs the form's token only while there is a session to end, so a second click is no error.
func (s *Server) signOut(r *request, c echo.Context) error {
	maintainer, err := s.signedIn(c)
	if err != nil {
		return err
	}
	if maintainer != "" && !hasFormToken(c) {
		return errEarlierSession
	}
	if err := s.Maintainers.SignOut(r.ctx, sessionOf(c)); err != nil {
		return err
	}
	s.setSession(c, "", -1)
	return c.Redirect(http.StatusSeeOther, signInPath)
}
