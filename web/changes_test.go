package web_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/board/summary"
	"cultureboard/web/webtest"
)

func TestChangesAreListedNewestFirst(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	site.Add(t, hostile(t))
	site.Add(t, trees(t, alder))
	site.Add(t, trees(t, birch))
	var feed struct {
		XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		Entries []struct {
			ID      string `xml:"id"`
			Title   string `xml:"title"`
			Summary string `xml:"summary"`
		} `xml:"entry"`
	}
	if err := xml.Unmarshal(site.Get(t, "/changes.atom").Body, &feed); err != nil {
		t.Fatal(err)
	}
	revisions, err := site.Store.Revisions(t.Context())
	records, items := site.Get(t, "/api/v1/changes.csv").Records(), site.Get(t, "/changes").Texts(".changes li")
	if n := len(revisions); err != nil || len(records) != n || len(items) != n || len(feed.Entries) != n {
		t.Fatalf("of %d revisions the CSV has %d, the page %d and the feed %d: %v", n, len(records), len(items), len(feed.Entries), err)
	}
	slices.Reverse(revisions)
	for i, revision := range revisions {
		address, entry := fmt.Sprintf("%s/benchmarks/%s?at=%d", site.URL, revision.BenchmarkID, revision.Number), feed.Entries[i]
		if entry.ID != address || records[i]["permanent_link"] != address || !strings.Contains(items[i], revision.Cause) || !strings.HasSuffix(entry.Summary, revision.Cause) {
			t.Errorf("%+v is given as %q and %+v", revision, items[i], entry)
		}
		for _, marked := range []bool{strings.Contains(entry.Summary, summary.MadeUp), records[i]["notice"] == summary.MadeUp, strings.Contains(items[i], strconv.Itoa(revision.Number)+" Made up")} {
			if marked != revision.Demo {
				t.Errorf("%+v is wrongly marked, or not marked, as made up", revision)
			}
		}
	}
	if second := site.Get(t, "/changes?limit=1&page=2").Texts(".changes li"); !slices.Equal(second, items[1:2]) {
		t.Errorf("the second page holds %q", second)
	}
}
