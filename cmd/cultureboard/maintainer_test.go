package main

import (
	"net/http"
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestMaintainersAreAddedListedAndRemoved(t *testing.T) {
	database := storetest.SQLite(t)
	site := webtest.StartFull(t, database)
	maintainer := func(input string, args ...string) ran {
		return executeWithInput(t, input, on(database, append([]string{"maintainer"}, args...)...)...)
	}
	maintainer("short\n", "add", "warden").fails(t, "at least 8")
	maintainer(webtest.Password, "add", "the operator").fails(t, "cannot be a maintainer's name")
	maintainer(webtest.Password+"\r\nmore", "add", "Warden").ok(t)
	maintainer(webtest.Password, "add", "warden").fails(t, "already")
	if listed := maintainer("", "list").ok(t).out; listed != "keeper\nwarden\n" {
		t.Errorf("the list is %q", listed)
	}
	session, token := site.SignIn(t, "warden", nil), webtest.Bearer(strings.TrimSpace(maintainer("", "token", "warden").ok(t).out))
	const approveNothing = "/api/v1/submissions/aaaaaaaaaaaa/approve"
	site.Post(t, approveNothing, token).Expect(http.StatusNotFound)
	maintainer("", "remove", "warden").ok(t)
	site.Post(t, approveNothing, token).Expect(http.StatusForbidden)
	site.Do(t, http.MethodGet, "/review", session.Header).Expect(http.StatusSeeOther)
	maintainer("", "token", "warden").fails(t, "no maintainer")
}

func TestAPasswordAndTokensAreChanged(t *testing.T) {
	database := storetest.SQLite(t)
	site := webtest.StartFull(t, database)
	maintainer := func(input string, args ...string) ran {
		return executeWithInput(t, input, on(database, append([]string{"maintainer"}, args...)...)...)
	}
	expectToken := func(token string, works bool) {
		t.Helper()
		answer := site.Post(t, "/api/v1/submissions/aaaaaaaaaaaa/approve", webtest.Bearer(strings.TrimSpace(token)))
		if (answer.Status == http.StatusNotFound) != works {
			t.Errorf("the token gets %d; it should work: %t", answer.Status, works)
		}
	}
	colleague, session := site.AddMaintainer(t, "warden"), site.SignIn(t, "keeper", nil)

	second := maintainer("", "token", "keeper").ok(t).out
	expectToken(site.Token, true)
	third := maintainer("", "token", "keeper", "--replace").ok(t).out
	expectToken(site.Token, false)
	expectToken(second, false)
	expectToken(third, true)

	maintainer("short\n", "password", "keeper").fails(t, "at least 8")
	maintainer("a new made-up password\n", "password", "nobody").fails(t, "no maintainer")
	site.Do(t, http.MethodGet, "/review", session.Header).Expect(http.StatusOK)
	maintainer("a new made-up password\n", "password", "Keeper").ok(t)
	site.Do(t, http.MethodGet, "/review", session.Header).Expect(http.StatusSeeOther)
	site.Post(t, "/review/sign-in", nil, "name", "keeper", "password", webtest.Password).Expect(http.StatusUnauthorized)
	site.Post(t, "/review/sign-in", nil, "name", "keeper", "password", "a new made-up password").Expect(http.StatusSeeOther)
	expectToken(third, true)

	if said := maintainer("", "end-tokens", "keeper").ok(t).out; said != "Ended 1 token of keeper.\n" {
		t.Errorf("it says %q", said)
	}
	expectToken(third, false)
	expectToken(colleague, true)
}
