package web_test

import (
	"bytes"
	"net/http"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestAMaintainerAddsABenchmarkAndAVersionFromTheDesk(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := webtest.StartFull(t, database)
		session, first := site.SignIn(t, "keeper", nil), examples.For("descriptors").Benchmark
		send := func(path string, file []byte, fields ...string) *webtest.Response {
			return site.SendFiles(t, path, session.Header, webtest.Files{"file": file}, append(fields, "csrf", session.CSRF)...)
		}
		changed := func(from, to string) []byte { return bytes.Replace(first, []byte(from), []byte(to), 1) }
		addBenchmark := href(t, site.Do(t, http.MethodGet, "/review", session.Header), `a[href$="add-benchmark"]`)
		site.SendFiles(t, addBenchmark, nil, webtest.Files{"file": first}, "csrf", session.CSRF).Expect(http.StatusForbidden)
		site.SendFiles(t, addBenchmark, session.Header, webtest.Files{"file": first}, "csrf", "wrong").Expect(http.StatusForbidden)
		send(addBenchmark, changed(`"descriptors"`, `"descriptor"`)).Expect(http.StatusUnprocessableEntity, "method", "Line")
		if listed := site.Benchmarks(t); len(listed) > 0 {
			t.Fatalf("the site has %+v", listed)
		}
		for range 2 {
			send(addBenchmark, first).Expect(http.StatusSeeOther)
		}
		site.Approve(t, site.InReview(t, dinners, alder, dinnerResults))

		second := changed(`"version": "1"`, `"version": "2", "colour": "red"`)
		addVersion := href(t, site.Do(t, http.MethodGet, "/review/benchmarks/"+dinners, session.Header), `a[href$="add-version"]`)
		send(addBenchmark, second).Expect(http.StatusConflict, "already")
		send(addVersion, changed(dinners, "another")).Expect(http.StatusBadRequest, "the file's id is another")
		send(addVersion, changed("in France", "in Lyon")).Expect(http.StatusConflict, "never changes")
		send(addVersion, second).Expect(http.StatusUnprocessableEntity, "the file has warnings", "colour")
		send(addVersion, second, "despite_warnings", "true").Expect(http.StatusSeeOther)
		awaitVersion(t, site, dinners, "2")
		if rows := site.Leaderboard(t, dinners, "").Rows; len(rows) != 1 || rows[0].Value == nil {
			t.Errorf("version 2 has the rows %+v", rows)
		}
		log := site.Do(t, http.MethodGet, "/review/log", session.Header)
		if n := bytes.Count([]byte(log.Text()), []byte("added a version")); n != 2 {
			t.Errorf("the log tells of %d versions: %s", n, log.Text())
		}
	})
}
