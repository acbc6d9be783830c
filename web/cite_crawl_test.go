package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/demo"
	"cultureboard/web/webtest"
)

func saysToday(r *webtest.Response) bool {
	return r.Type() == webtest.HTML && strings.Contains(strings.Join(r.Texts("main .today"), " "), "today")
}

// lasting is all of an answer but what it says of later revisions. A page's charts are in it, as their data.
func lasting(r *webtest.Response) string {
	switch {
	case r.Type() == webtest.HTML:
		main := r.Page().Find("main").Clone()
		main.Find(".revision, .departed").Remove()
		return withoutSpaces(strings.ReplaceAll(main.Text(), "(retracted)", ""))
	case r.Type() == webtest.JSON:
		document := webtest.Decode[map[string]any](r)
		for _, field := range (list{"departed", "current", "last_revision"}) {
			delete(document, field)
		}
		return fmt.Sprint(document)
	}
	return withoutSpaces(departureNote.ReplaceAllString(string(r.Body), ""))
}

func withoutSpaces(words string) string { return strings.Join(strings.Fields(words), "") }

var departureNote = regexp.MustCompile(`(?m)^.* has since been retracted, on [^.]*\.`)

func TestFromACitedLinkNoFigureMovesOrThePageSaysThatItIsTodays(t *testing.T) {
	t.Parallel()
	const id = "demo-activities"
	site := webtest.Demo(t)
	cited := site.Leaderboard(t, id, "")
	leader, at := cited.Rows[0], fmt.Sprint("at=", cited.Revision)
	// The crawl starts while the cited revision is the latest, when a link that lost it would not yet show.
	before := site.Follow(t, "/benchmarks/"+id+"?"+at, func(r *webtest.Response) bool {
		return strings.Contains(r.Path, at) && !saysToday(r)
	})

	bundles, err := demo.Bundles()
	if err != nil {
		t.Fatal(err)
	}
	bundle := bundles[slices.IndexFunc(bundles, func(b benchmark.Bundle) bool { return b.Benchmark.ID == id })]
	bundle.Runs = bundle.Runs[:1]
	bundle.Runs[0].Details.Model = "Made-up Newcomer"
	if _, err := site.Publisher.AddBundles(t.Context(), []benchmark.Bundle{bundle}, true); err != nil {
		t.Fatal(err)
	}
	if err := site.Publisher.Retract(t.Context(), leader.Entry, "keeper", "a made-up reason"); err != nil {
		t.Fatal(err)
	}

	var pinned, moved []string
	for _, then := range before {
		now := site.Do(t, http.MethodGet, then.Path, nil)
		hasMoved := lasting(now) != lasting(then)
		switch {
		case now.Status != then.Status || now.Status >= http.StatusBadRequest:
			t.Errorf("%s answered %d, and now %d", then.Path, then.Status, now.Status)
		case saysToday(now) && saysToday(then):
			if hasMoved {
				moved = append(moved, then.Path)
			}
			if strings.HasPrefix(then.Path, "/countries/") || strings.HasPrefix(then.Path, "/models/") {
				checkIsOfferedAsTodays(t, before, then.Path)
			}
		case hasMoved:
			t.Errorf("%s has moved, and does not say that it is today's: %s", then.Path, firstDifference(lasting(then), lasting(now)))
		case strings.Contains(then.Path, at):
			pinned = append(pinned, then.Path)
			if now.Type() == webtest.HTML && strings.Contains(now.Text(), leader.Model) && !strings.Contains(then.Path, "compare") {
				now.Expect(now.Status, "Since retracted: "+leader.Model, "a made-up reason")
			}
		}
	}
	t.Logf("followed %d links, of which %d are pinned; these moved: %q", len(before), len(pinned), moved)
	if !slices.Contains(moved, "/changes") {
		t.Error("the changes did not show on today's pages")
	}
	for _, part := range (list{
		"/countries/", "/models/", "/api/v1/models/", "/api/v1/countries/", "/gap?", "/finding?", "/prompts/", "/compare?", "/sample?",
		"/cite/", "/correct?", "/hints.jsonl", ".csv", ".tex", "/archive.zip",
	}) {
		if !slices.ContainsFunc(pinned, func(path string) bool { return strings.Contains(path, part) }) {
			t.Errorf("no link with %q kept the revision", part)
		}
	}
}

// checkIsOfferedAsTodays fails for a link that leads from a cited page to today's without saying so.
func checkIsOfferedAsTodays(t *testing.T, pages []*webtest.Response, path string) {
	t.Helper()
	for _, page := range pages {
		if page.Type() != webtest.HTML || saysToday(page) {
			continue
		}
		for _, words := range page.Texts(fmt.Sprintf("a[href=%q]", path)) {
			if !strings.Contains(words, "today") {
				t.Errorf("on %s, the link %q loses the revision", page.Path, words)
			}
		}
	}
}

func firstDifference(a, b string) string {
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	from := max(0, at-60)
	return fmt.Sprintf("%.160q became %.160q", a[from:], b[from:])
}
