package web_test

import (
	"bytes"
	"strings"
	"testing"

	"cultureboard/internal/board/summary"
	"cultureboard/web/webtest"
)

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
