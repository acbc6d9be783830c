package web_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/catalog"
	"cultureboard/web/webtest"
)

type (
	scenario = webtest.Scenario
	list     = []string
)

func defaultBoard(t *testing.T, site *webtest.FullSite, id string) *board.Board {
	t.Helper()
	snapshot, err := catalog.New(site.Store).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	on, err := snapshot.Board(t.Context(), id, catalog.Pin{})
	if err != nil {
		t.Fatal(err)
	}
	return on
}

// everyScore spells out every figure and interval of a board, by entry.
func everyScore(t *testing.T, on *board.Board) string {
	t.Helper()
	scores := map[string][]benchmark.Score{}
	for _, entry := range on.Scored {
		if entry.Unfit == "" {
			scores[entry.ID] = on.Frame.Scores(entry, board.Filter{}, nil)
		}
	}
	spelt, err := json.Marshal(scores)
	if err != nil {
		t.Fatal(err)
	}
	return string(spelt)
}

func awaitVersion(t *testing.T, site *webtest.FullSite, id, label string) {
	t.Helper()
	webtest.Eventually(t, "version "+label+" is the default", func() bool {
		history, err := site.Store.History(t.Context(), id)
		return err == nil && history.Head().Version == label
	})
}

// otherHost finds a source in a policy, or a file in a style sheet, that is not ours.
var otherHost = regexp.MustCompile(`https?:|\* *;|'unsafe-|(url\(|@import) *["']?//`)

func isMedia(v webtest.Visit) bool {
	return strings.HasPrefix(v.Type(), "image/") || strings.HasPrefix(v.Type(), "video/")
}

// crawl holds every address to what is true of all, and then to the test's own check.
func crawl(t *testing.T, site *webtest.Site, check func(webtest.Visit)) {
	t.Helper()
	visits := 0
	site.Crawl(t, func(v webtest.Visit) {
		visits++
		for _, fault := range v.Faults() {
			t.Errorf("%s (from %s): %s", v.Path, v.From, fault)
		}
		policy := v.Header.Get("Content-Security-Policy")
		if isMedia(v) && strings.Contains(policy, "sandbox") { // the browser styles the page that it puts around a file
			policy = strings.Replace(policy, "style-src 'unsafe-inline'", "", 1)
		}
		if !strings.Contains(policy, "default-src 'none'") || otherHost.MatchString(policy) || v.Header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s has the header %v", v.Path, v.Header)
		}
		if v.Type() == "text/css" && otherHost.Match(bytes.ReplaceAll(v.Body, []byte("http://www.w3.org/2000/svg"), nil)) {
			t.Errorf("%s loads from another host", v.Path)
		}
		check(v)
	})
	t.Logf("visited %d addresses", visits)
	if logged := site.Log.String(); logged != "" {
		t.Error("the site logged errors")
	}
}

func correctionsIn(t *testing.T, site *webtest.FullSite, status benchmark.CorrectionStatus) []benchmark.Correction {
	t.Helper()
	corrections, err := site.Store.Corrections(t.Context(), status)
	if err != nil {
		t.Fatal(err)
	}
	return corrections
}

func href(t *testing.T, page *webtest.Response, selector string) string {
	t.Helper()
	address, ok := page.Page().Find(selector).First().Attr("href")
	if !ok {
		t.Fatalf("%s has no link %s", page.Path, selector)
	}
	return address
}

const rowNames = "table.standings tbody th.model a.name"

// csvFigure reads a number from the first record that has the given cells, which come as column, value, column, value.
func csvFigure(t *testing.T, records []map[string]string, column string, cells ...string) float64 {
	t.Helper()
	for _, record := range records {
		matches := true
		for pair := range slices.Chunk(cells, 2) {
			matches = matches && record[pair[0]] == pair[1]
		}
		if figure, err := strconv.ParseFloat(record[column], 64); matches && err == nil {
			return figure
		}
	}
	t.Fatalf("no record with %q has a %s: %v", cells, column, records)
	return 0
}

func answersAtOnce(n int, send func(i int) *webtest.Response) []*webtest.Response {
	answers := make([]*webtest.Response, n)
	var sending sync.WaitGroup
	for i := range answers {
		sending.Go(func() { answers[i] = send(i) })
	}
	sending.Wait()
	return answers
}

func countSubmissions(t *testing.T, site *webtest.FullSite) int {
	t.Helper()
	events, _, err := site.Store.AuditLog(t.Context(), 0, 1000)
	if err != nil {
		t.Fatal(err)
	}
	return len(slices.DeleteFunc(events, func(event benchmark.AuditEvent) bool { return event.Action != "submitted" }))
}
