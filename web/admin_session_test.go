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
	desk := dinnerDesk(t, storetest.SQLite(t))
	sub := desk.InReview(t, dinners, alder, dinnerResults)
	queue := func(session webtest.Session, status int) {
		t.Helper()
		desk.Do(t, http.MethodGet, "/review", session.Header).Expect(status)
	}
	first := desk.SignIn(t, "keeper", nil)
	second := desk.SignIn(t, "KEEPER", first.Header)
	queue(first, http.StatusSeeOther)
	desk.Post(t, "/review/sign-out", second.Header, "csrf", first.CSRF).Expect(http.StatusForbidden)
	desk.Post(t, sub.API()+"/approve", webtest.Bearer(second.Secret)).Expect(http.StatusForbidden)
	desk.Act(t, second, "/review/sign-out").Expect(http.StatusSeeOther)
	queue(second, http.StatusSeeOther)

	third := desk.SignIn(t, "keeper", nil)
	if err := (auth.Maintainers{Store: desk.Store}).Remove(t.Context(), "keeper"); err != nil {
		t.Fatal(err)
	}
	desk.AddMaintainer(t, "keeper") // the name alone revives nothing
	queue(third, http.StatusSeeOther)
	desk.Post(t, sub.API()+"/approve", webtest.Bearer(desk.Token)).Expect(http.StatusForbidden)

	for range 10 {
		desk.Post(t, "/review/sign-in", nil, "name", "keeper", "password", "wrong").Expect(http.StatusUnauthorized, "name or the password is wrong")
	}
	desk.Post(t, "/review/sign-in", nil, "name", "keeper", "password", webtest.Password).Expect(http.StatusTooManyRequests, "10 sign-in attempts in 15 minutes")
}
