package web_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"cultureboard/internal/cache"
	"cultureboard/internal/catalog"
	"cultureboard/internal/store/storetest"
	"cultureboard/web"
	"cultureboard/web/webtest"
)

// fillLine gives a server a line whose only turn is taken.
func fillLine(t *testing.T, server *web.Server, rank cache.Rank, waiting int) *cache.Line {
	line := cache.NewLine(1, waiting, catalog.ErrBusy)
	server.SetLine(rank, line)
	if _, err := line.Enter(t.Context()); err != nil {
		t.Fatal(err)
	}
	return line
}

// withBusyLine is another server of a site, with one of its lines filled.
func withBusyLine(t *testing.T, site *webtest.FullSite, rank cache.Rank, waiting int) (*webtest.Site, *cache.Line) {
	server := web.New(site.Web.Config)
	line := fillLine(t, server, rank, waiting)
	busy := &webtest.Site{Server: httptest.NewServer(server)}
	t.Cleanup(busy.Close)
	return busy, line
}

func TestAFullLineTurnsAwayOnlyItsOwnKindOfPage(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	site.Add(t, trees(t, alder))
	site.Add(t, trees(t, alder, cedar))
	sub := site.Scored(t, dinners, cedar, dinnerResults)
	today := site.Leaderboard(t, "trees", "")
	head, before := "?at="+strconv.Itoa(today.Revision), "?at="+strconv.Itoa(today.Revision-1)
	entry := "/entries/" + site.Leaderboard(t, "trees", before[1:]).Rows[0].Entry
	const failures, api = "/benchmarks/trees/failures", "/api/v1/benchmarks/trees"
	paths := map[cache.Rank]list{
		cache.Current: {"/", failures, failures + head, entry + head, api + "/archive.zip"},
		cache.Old:     {failures + before, "/api/v1" + failures + before, entry + before, api + "/archive.zip" + before, api + "/samples.csv" + before},
		cache.Private: {sub.Page(), "/submissions/" + sub.ID + "/failures?token=" + sub.Token, sub.API()},
	}
	for full := range paths {
		busy, _ := withBusyLine(t, site, full, 0)
		for rank := range paths {
			for _, path := range paths[rank] {
				got := busy.Do(t, http.MethodGet, path, webtest.Bearer(sub.Token))
				if rank != full {
					got.Expect(http.StatusOK)
				} else if got.Expect(http.StatusServiceUnavailable, "Too many readers"); got.Header.Get("Retry-After") != "5" {
					t.Errorf("%s says to retry after %q", path, got.Header.Get("Retry-After"))
				}
			}
		}
	}
}

func TestAReaderWhoGivesUpLeavesTheLine(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	busy, line := withBusyLine(t, site, cache.Current, 1)
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, busy.URL+"/countries", nil)
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		// It is turned away only if it comes just as the line is being looked at.
		for ctx.Err() == nil {
			if response, err := busy.Client().Do(request); err == nil {
				_ = response.Body.Close()
			}
		}
	}()
	isFull := func() bool {
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		_, err := line.Enter(gone)
		return errors.Is(err, catalog.ErrBusy)
	}
	webtest.Eventually(t, "the reader waits", isFull)
	giveUp()
	webtest.Eventually(t, "the reader has left", func() bool { return !isFull() })
}

// A route that does its work outside the lines is bounded by nothing, so each must be in one or be named here.
func TestEveryRouteThatReadsABoardWaitsInALine(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	sub := site.InReview(t, dinners, alder, dinnerResults)
	entry := site.Approve(t, sub).Entry
	study := site.ScoredStudy(t, hushedFiles(t, 3, 8), hushedPlan(t, nil))
	server := web.New(withEmptyCaches(site.Web.Config))
	for _, rank := range []cache.Rank{cache.Current, cache.Old, cache.Private} {
		fillLine(t, server, rank, 0)
	}
	busy := &webtest.Site{Server: httptest.NewServer(server)}
	defer busy.Close()
	fill := strings.NewReplacer(":benchmark", dinners, ":entry", entry, ":submission", sub.ID, ":model", "made-up-alder", ":country", "FR", "*", "fr-dinner")
	outside := list{"/healthz", "/readyz", "/static/*", "/download/cultureboard", "/studies/new", "/studies/:submission/table"}
	// These read no board, and wait among the uploads that are being checked.
	outside = append(outside, "/studies/:submission/plan", "/api/v1/studies/:submission/plan")
	for _, route := range server.Handler.(*echo.Echo).Routes() {
		// The desk is for maintainers, who must get in however busy the site is.
		if route.Method != http.MethodGet || strings.HasPrefix(route.Path, "/review") {
			continue
		}
		path, token := route.Path, sub.Token
		if strings.Contains(path, "/studies/:submission") {
			path, token = strings.Replace(path, ":submission", study.ID, 1), study.Token
		}
		got := busy.Do(t, http.MethodGet, fill.Replace(path)+"?prompt=fr-dinner", webtest.Bearer(token))
		if waits := got.Status == http.StatusServiceUnavailable; waits == slices.Contains(outside, route.Path) {
			t.Errorf("%s answers %d while every line is full", route.Path, got.Status)
		}
	}
}
