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
	"cultureboard/internal/benchmark"
	"cultureboard/internal/route"
)

// adminPage makes a page that only maintainers see.
type adminPage func(*request, components.Admin) (templ.Component, error)

func (s *Server) asAdminPage(page adminPage) handlerFunc {
	return func(r *request, c echo.Context) error {
		maintainer, err := s.signedIn(c)
		if err != nil {
			return err
		}
		if maintainer == "" {
			return c.Redirect(http.StatusSeeOther, signInLink(r.link))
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
	// Build is that of a study as the maintainer saw it, or 0 for whichever it has.
	Build int64 `json:"build"`
}

// adminAction does something as a maintainer, and says which page shows the outcome.
type adminAction func(*request, echo.Context, adminInput) (next string, err error)

func isTicked(c echo.Context, name string) bool {
	return slices.Contains([]string{"true", "on", "yes", "1"}, strings.ToLower(c.FormValue(name)))
}

// run reads what a maintainer sent, and does the action with it.
func (do adminAction) run(r *request, c echo.Context, maintainer string) (next string, err error) {
	given := adminInput{maintainer: maintainer}
	if !strings.HasPrefix(c.Request().Header.Get(echo.HeaderContentType), echo.MIMEApplicationJSON) {
		given.Reason = c.FormValue("reason")
		given.Supersede = isTicked(c, "supersede")
		if echo.FormFieldBinder(c).Int64("build", &given.Build).BindError() != nil {
			return "", benchmark.Errorf(benchmark.Invalid, "build must be a whole number")
		}
	} else if err := json.NewDecoder(c.Request().Body).Decode(&given); err != nil && !errors.Is(err, io.EOF) {
		return "", benchmark.Errorf(benchmark.Invalid, `the body must be JSON such as {"reason": "…"} or {"supersede": true}`)
	}
	return do(r, c, given)
}

// errDoneAlready marks the refusal of something that is so already, as after the first click of two.
// A form takes it for success. The API answers with the refusal, which tells a program that it was not the one to act.
var errDoneAlready = errors.New("that is done already")

// unlessDone adds errDoneAlready to a refusal, if isDone finds things just as the maintainer asked for them.
// Looking afterwards serves for clicks at the same moment too.
func unlessDone(refusal error, isDone func() (bool, error)) error {
	if code := benchmark.CodeOf(refusal); code != benchmark.Conflict && code != benchmark.NotFound {
		return refusal
	}
	done, err := isDone()
	if err != nil {
		return err
	}
	if done {
		return errors.Join(refusal, errDoneAlready)
	}
	return refusal
}

var errEarlierSession = benchmark.Errorf(benchmark.Forbidden,
	"nothing was done, because the form was from before you last signed in. Look at it again, and send it once more")

func hasFormToken(c echo.Context) bool {
	return subtle.ConstantTimeCompare([]byte(c.FormValue("csrf")), []byte(formToken(c))) == 1
}

// asAdminForm does an action for a form on a page. The form's path is the page's and then the suffix.
// Whatever stands in the way, the maintainer comes back to that page.
func (s *Server) asAdminForm(page adminPage, suffix string, do adminAction) handlerFunc {
	return func(r *request, c echo.Context) error {
		maintainer, err := s.signedIn(c)
		if err != nil {
			return err
		}
		back := r.link
		back.Path = strings.TrimSuffix(back.Path, suffix)
		if maintainer == "" {
			const ended = "Nothing was done, because your session has ended. Sign in to go back and send it again."
			return show(c, http.StatusForbidden, components.SignInPage(components.SignIn{
				Next: back.String(), Unsent: c.FormValue("reason"), Refusal: components.FormError{Message: ended},
			}))
		}
		if !hasFormToken(c) {
			return s.returnForm(c, page, back, maintainer, errEarlierSession)
		}
		next, err := do.run(r, c, maintainer)
		if err != nil && !errors.Is(err, errDoneAlready) {
			return s.returnForm(c, page, back, maintainer, err)
		}
		return c.Redirect(http.StatusSeeOther, next)
	}
}

// returnForm shows a page as it stands now, with what was typed into one of its forms and why that was refused.
// Where there is no such page to show, the refusal gets a page of its own.
func (s *Server) returnForm(c echo.Context, page adminPage, at route.Link, maintainer string, refused error) error {
	status, refusal, ok := formError(c, refused)
	if !ok {
		return refused
	}
	r, err := s.readRequest(c)
	if err != nil {
		return err
	}
	sent := components.SentForm{Path: r.link.Path, Typed: c.Request().PostForm, Refusal: refusal}
	r.link = at
	made, err := page(r, components.Admin{Maintainer: maintainer, FormToken: formToken(c), Sent: sent})
	if err != nil {
		return refused
	}
	return show(c, status, made)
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
