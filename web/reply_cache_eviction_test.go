package web_test

import (
	"bytes"
	"net/http/httptest"
	"strconv"
	"testing"

	"cultureboard/internal/catalog"
	"cultureboard/web"
	"cultureboard/web/webtest"
)

func TestPagesAreTheSameWhenAnIndexHasOutlivedItsBoard(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	config := site.Web.Config
	config.BaseURL = site.URL
	config.Catalog = catalog.NewWithCache(site.Store, 1)
	cramped := &webtest.Site{Server: httptest.NewServer(web.New(config))}
	t.Cleanup(cramped.Close)

	const board = "/benchmarks/demo-activities"
	entry := site.Leaderboard(t, "demo-activities", "").Rows[0].Entry
	cramped.Get(t, board+"/failures")
	for _, path := range []string{
		board + "/cliches?country=NG", board + "/cliches?country=NG&entry=" + entry, board + "/failures?entry=" + entry,
		"/api/v1" + board + "/cliches.md?country=NG", "/api/v1" + board + "/failures.md",
	} {
		// A cache with no room keeps only the last of each kind, so this takes the place of the board and not of its indexes.
		cramped.Get(t, "/api/v1/benchmarks/demo-videos/leaderboard?limit="+strconv.Itoa(len(path)))
		if !bytes.Equal(cramped.Get(t, path).Body, site.Get(t, path).Body) {
			t.Errorf("%s differs", path)
		}
	}
}
