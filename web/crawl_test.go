package web_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"cultureboard/internal/board/summary"
	"cultureboard/web/webtest"
)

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

func TestEveryLinkWorksAndOnlyTheDemoIsMarkedAsMadeUp(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	madeUp, reached := map[string]bool{}, map[string]bool{}
	for _, b := range site.Benchmarks(t) {
		if madeUp[b.ID] = b.Demo; b.Demo != strings.HasPrefix(b.ID, "demo-") {
			t.Errorf("%s has demo: %t", b.ID, b.Demo)
		}
	}
	crawl(t, site, func(v webtest.Visit) {
		// The demo's images carry their mark in the picture, and a template holds no figures.
		if v.BenchmarkID == "" || len(v.Body) == 0 || isMedia(v) || strings.Contains(v.Path, "/template.") {
			return
		}
		reached[v.BenchmarkID+" "+v.Type()] = true
		marks := []bool{bytes.Contains(v.Body, []byte(summary.MadeUp))}
		switch v.Type() {
		case webtest.HTML:
			marks = append(marks, v.Page().Find("header .made-up-strip").Length() > 0, strings.HasPrefix(v.Texts("title")[0], "Made up"))
		case webtest.CSV:
			marks = nil
			for _, record := range v.Records() {
				marks = append(marks, record["notice"] == summary.MadeUp)
			}
		}
		for _, marked := range marks {
			if marked != madeUp[v.BenchmarkID] {
				t.Errorf("%s is marked as made up: %v", v.Path, marks)
				break
			}
		}
	})
	for _, b := range site.Benchmarks(t) {
		if !reached[b.ID+" "+webtest.HTML] || b.Entries > 0 && (!reached[b.ID+" "+webtest.CSV] || !reached[b.ID+" "+webtest.JSON]) {
			t.Errorf("links do not lead to the pages and exports of %s", b.ID)
		}
	}
}
