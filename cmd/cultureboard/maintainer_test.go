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
