package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestFromTheLeaderboardToBniwenByClicks(t *testing.T) {
	t.Parallel()
	dishes := slices.DeleteFunc(webtest.Dishes(t), func(bundle benchmark.Bundle) bool { return bundle.Benchmark.ID != "dishes-text" })
	browser, site := webtest.OpenBrowser(t), webtest.Start(t, storetest.SQLite(t))
	site.Add(t, dishes...)
	browser.Emulate(t, webtest.Screen{Width: 1280, Scheme: "light"})
	browser.AllowScripts(t, false)
	browser.Load(t, site.URL+"/benchmarks/dishes-text")
	for _, path := range (list{
		`//a[starts-with(@href, "/benchmarks/dishes-text/countries")]`,
		`//table[@class="heat"]//tr[th[contains(., "Algeria")]]/td[1]/a`,
		`//a[contains(., "prompt by prompt")]`,
		`//a[contains(., "A to Z")]`,
		`//a[contains(., "Bniwen")]`,
		`//section[h3[contains(., "GPT-3.5")]]//a[contains(., "Sample 0")]`,
	}) {
		first := fmt.Sprintf(`document.evaluate(%q, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue`, path)
		if !webtest.Evaluate[bool](t, browser, first+"?.checkVisibility() ?? false") {
			t.Fatalf("%s has nothing to click at %s", webtest.Run(t, browser, chromedp.Location()), path)
		}
		browser.Follow(t, chromedp.Click(chromedp.JSPath(first)))
	}
	reached := site.Get(t, strings.TrimPrefix(webtest.Run(t, browser, chromedp.Location()), site.URL))
	if !strings.Contains(reached.Path, "prompt=466&") || reached.Texts("h1")[0] != "Bniwen, a dish from Algeria" {
		t.Errorf("the clicks led to %s", reached.Path)
	}
	hallucinated := reached.Texts(`.paired td:has(.kind:contains("Hallucinated")) a.name`)
	if matched := reached.Texts(".paired tr:has(.joint span) td:last-child"); !slices.Contains(hallucinated, "semolina") || slices.Contains(hallucinated, "almonds") || !slices.Contains(matched, "almonds") {
		t.Errorf("hallucinated: %q; matched: %q", hallucinated, matched)
	}
}
