package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/submission"
	"cultureboard/web/webtest"
)

func TestTheDeskShowsWhatFillsTheQuota(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database, func(o *webtest.Options) { o.Quota = submission.Quota{PerAddress: 1 << 20, Site: 200 << 10} })
		session := site.SignIn(t, "keeper", nil)
		padded := func(size int) []byte { return []byte(string(dinnerResults) + strings.Repeat("\n", size)) }
		expect := func(warns bool, largest ...string) {
			t.Helper()
			desk := site.Do(t, http.MethodGet, "/review", session.Header).Expect(http.StatusOK, "of the site’s quota of 200 KiB")
			if listed := desk.Texts("main details .name"); !slices.Equal(listed, largest) || strings.Contains(desk.Text(), "running out") != warns {
				t.Errorf("want %q, and a warning: %t; the desk says %s", largest, warns, desk.Text())
			}
		}
		site.Approve(t, site.InReview(t, dinners, "Made-up public", padded(50<<10)))
		site.InReview(t, dinners, alder, dinnerResults)
		expect(false, alder)
		site.Scored(t, dinners, birch, padded(165<<10))
		expect(true, birch, alder)
		site.Upload(t, nil, padded(50<<10), "benchmark", dinners, "model", alder).Expect(http.StatusServiceUnavailable, "no room for this submission")

		purge := href(t, site.Do(t, http.MethodGet, "/review", session.Header), "main details li:first-child small a")
		site.Action(t, session, purge, "reason", purgeReason, "confirmed", "true").Expect(http.StatusSeeOther)
		expect(false, alder)
	})
}
