package webtest_test

import (
	"fmt"
	"testing"

	"cultureboard/web/webtest"
)

func TestEachCheckOfACrawlCanFail(t *testing.T) {
	site := serveFiles(t, map[string]file{
		"/api/v1/benchmarks": {webtest.JSON, `{}`},
		"/page.css":          {"text/css", ""},
		"/":                  page(`<a href="/deeper">Deeper</a>`),
		"/deeper": page(`<a href="/gone">Gone</a><a href="/#nowhere">Nowhere</a><a href="/cut.json">Cut</a><h1>Again</h1><p>NaN%</p>
			<img src="https://elsewhere.invalid/a.png"><script>start()</script>
			<form method="get" action="/unfiltered"><select name="metric"><option value="a"></select></form>`),
		"/cut.json": {webtest.JSON, `{"value":`},
	})
	var faults []string
	site.Crawl(t, func(v webtest.Visit) {
		for _, fault := range v.Faults() {
			faults = append(faults, fmt.Sprintf("%s: %s", v.Path, fault))
		}
	})
	expectFaults(t, faults, []string{
		"/gone: status 404", "/unfiltered?metric=a: status 404", "nothing has the id nowhere", "/cut.json: not JSON",
		"/deeper: a slip", "/deeper: the main headings", "/deeper: uses another host", "/deeper: an inline script",
	}, []string{"/: a slip", "/: the main headings", "/: uses another host", "/page.css"})
}
