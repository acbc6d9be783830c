package web_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestWhatOperatorsAndCrawlersRead(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t), func(c *webtest.Options) { c.BaseURL = "https://board.invalid" })
	entry := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults)).Entry
	site.InReview(t, dinners, birch, dinnerResults)
	site.Get(t, "/readyz")
	site.Get(t, "/robots.txt").Expect(http.StatusOK, "Disallow: /submissions/", "Disallow: /review", "https://board.invalid/sitemap.xml")
	for _, rest := range strings.Split(site.Get(t, "/sitemap.xml").Expect(http.StatusOK, entry).Text(), "<loc>https://board.invalid")[1:] {
		path, _, _ := strings.Cut(rest, "<")
		if r := site.Do(t, http.MethodGet, path, nil); r.Status > http.StatusAccepted {
			t.Errorf("the sitemap lists %s, which answers %d", path, r.Status)
		}
	}
	site.Do(t, http.MethodGet, "/metrics", nil).Expect(http.StatusNotFound)
	metrics := &webtest.Site{Server: httptest.NewServer(site.Web.Metrics.Handler())}
	defer metrics.Close()
	metrics.Get(t, "/").Expect(http.StatusOK, "cultureboard_submissions_in_review 1", `route="/api/v1/submissions/:submission"`, `outcome="done",task="score"`)
}
