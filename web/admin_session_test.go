package web_test

import (
	"net/http"
	"net/url"
	"testing"

	"cultureboard/internal/auth"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestSessionsAndTokensEnd(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	sub := site.InReview(t, dinners, alder, dinnerResults)
	queue := func(session webtest.Session, status int) {
		t.Helper()
		site.Do(t, http.MethodGet, "/review", session.Header).Expect(status)
	}
	first := site.SignIn(t, "keeper", nil)
	second := site.SignIn(t, "KEEPER", first.Header)
	queue(first, http.StatusSeeOther)
	site.Post(t, "/review/sign-out", second.Header, "csrf", first.CSRF).Expect(http.StatusForbidden)
	site.Post(t, sub.API()+"/approve", webtest.Bearer(second.Secret)).Expect(http.StatusForbidden)
	site.Action(t, second, "/review/sign-out").Expect(http.StatusSeeOther)
	queue(second, http.StatusSeeOther)

	third := site.SignIn(t, "keeper", nil)
	if err := (auth.Maintainers{Store: site.Store}).Remove(t.Context(), "keeper"); err != nil {
		t.Fatal(err)
	}
	site.AddMaintainer(t, "keeper") // the name alone revives nothing
	queue(third, http.StatusSeeOther)
	site.Post(t, sub.API()+"/approve", webtest.Bearer(site.Token)).Expect(http.StatusForbidden)

	for range 10 {
		site.Post(t, "/review/sign-in", nil, "name", "keeper", "password", "wrong").Expect(http.StatusUnauthorized, "name or the password is wrong")
	}
	site.Post(t, "/review/sign-in", nil, "name", "keeper", "password", webtest.Password).Expect(http.StatusTooManyRequests, "10 sign-in attempts in 15 minutes")
}

func TestSigningInReturnsToTheItem(t *testing.T) {
	t.Parallel()
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	entry, waiting, proposed := d.published(alder), d.waiting(birch), d.proposed("wine", "")
	sample := entry + "/sample?prompt=ir-dinner&sample=b"
	d.send("/review/sign-out").Expect(http.StatusSeeOther)
	signIn := func(form *webtest.Response, password string) *webtest.Response {
		t.Helper()
		return d.Post(t, "/review/sign-in", nil, "name", "keeper", "password", password,
			"next", form.Page().Find(`[name="next"]`).AttrOr("value", ""))
	}
	expectReturn := func(form *webtest.Response, want string) {
		t.Helper()
		if got := signIn(form, webtest.Password).Expect(http.StatusSeeOther).Header.Get("Location"); got != want {
			t.Errorf("from %s, signing in leads to %s, want %s", form.Path, got, want)
		}
	}
	for _, page := range []string{"/review", waiting, sample} {
		form := d.Get(t, d.Do(t, http.MethodGet, page, d.session.Header).Expect(http.StatusSeeOther).Header.Get("Location"))
		expectReturn(signIn(form, "mistyped").Expect(http.StatusUnauthorized), page)
	}
	for form, page := range map[string]string{
		waiting + "/reject": waiting, proposed + "/accept": proposed, entry + "/retract": entry, dinnersDesk + "/release": dinnersDesk,
		sample: sample,
	} {
		expectReturn(d.send(form, "reason", "Typed at length").Expect(http.StatusForbidden, "session has ended", "Typed at length"), page)
	}
}

func TestSigningInNeverLeadsAway(t *testing.T) {
	t.Parallel()
	d := signedInAt(t, dinnerSite(t, storetest.SQLite(t)))
	leadsTo := func(next string) string {
		return d.Do(t, http.MethodGet, "/review/sign-in?next="+url.QueryEscape(next), d.session.Header).Header.Get("Location")
	}
	if got := leadsTo("/review/log?page=2"); got != "/review/log?page=2" {
		t.Errorf("the log's link leads to %q", got)
	}
	for _, next := range []string{
		"https://other.invalid/review/log", "//other.invalid/review/log", `/\other.invalid`, "///other.invalid", "javascript:alert(1)",
		"/review/..//other.invalid", "/review/%2e%2e/%2fother.invalid", `/review/\..\..\\other.invalid`, "/review/\t/log", "/reviewer",
		"review/log", "https:/review/log", "/review/log\r\nSet-Cookie: a=b", "/review/sign-in", "%2F%2Fother.invalid", "%2Freview/log",
	} {
		if got := leadsTo(next); got != "/review" {
			t.Errorf("%q leads to %q", next, got)
		}
	}
	answer := d.Post(t, "/review/sign-in", nil, "name", "keeper", "password", webtest.Password, "next", "//other.invalid")
	if got := answer.Header.Get("Location"); got != "/review" {
		t.Errorf("the form leads to %q", got)
	}
}
