package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestFromABadFileToTheBoardInABrowser(t *testing.T) {
	t.Parallel()
	const model = `=1+1</script><b>`
	for _, scripts := range []bool{true, false} {
		t.Run(fmt.Sprint("scripts=", scripts), func(t *testing.T) {
			t.Parallel()
			site := dinnerSite(t, storetest.SQLite(t))
			v := visitor{t, webtest.OpenBrowser(t)}
			check := func() {
				t.Helper()
				if webtest.Evaluate[int](t, v.browser, `document.querySelectorAll("b").length`) > 0 {
					t.Errorf("%s took the name for markup", v.address())
				}
				if scripts {
					v.audit()
				}
			}
			v.browser.AllowScripts(t, scripts)
			v.browser.Load(t, site.URL+"/submit")
			check()
			v.fill("model", model, "notes", "Kept as typed")
			v.choose([]byte(`{"prompt":"fr-diner","descriptors":{}}` + "\n" + `{"prompt":"ir-dinner","descriptors":{"setings":["rug"]}}`))
			if scripts {
				webtest.Run(t, v.browser, chromedp.Steps(chromedp.Click(chromedp.CSS("[data-upload] button")), chromedp.WaitVisible(chromedp.CSS("#refusal"))))
			} else {
				v.press("Check and score")
			}
			v.sees("2 problems", "Line 1", "Line 2", "Nearest valid value: fr-dinner", "Kept as typed")
			v.choose(dinnerResults)
			v.press("Check and score")
			private := v.address()
			webtest.Eventually(t, "it is scored", func() bool {
				return strings.Contains(site.Get(t, strings.TrimPrefix(private, site.URL)).Text(), "is scored, and")
			})
			v.browser.Load(t, private)
			v.sees(model+" is scored, and only you can see it", "Its scores", "accordion", "Kept as typed")
			check()
			v.press("Ask for review")
			v.sees("is waiting for a maintainer")

			v.browser.Load(t, site.URL+"/review")
			check()
			v.signIn()
			check()
			v.press(model)
			check()
			v.press("Approve and publish")
			v.press("The leaderboard")
			v.sees(model)
			check()
			v.browser.Load(t, private)
			v.sees(model + " is on the board")

			if name := site.Get(t, "/api/v1/benchmarks/"+dinners+"/leaderboard.csv").Records()[0]["model"]; name != "'"+model {
				t.Errorf("a spreadsheet gets %q", name)
			}
			for line := range strings.Lines(site.Log.String()) {
				if !strings.HasPrefix(line, "time=") || strings.Contains(line, "token=") {
					t.Errorf("the log has the line %q", line)
				}
			}
		})
	}
}
