package web_test

import (
	"net/http"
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
