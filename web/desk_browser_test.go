package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

// visitor is someone at a browser.
type visitor struct {
	*testing.T
	browser *webtest.Browser
}

func (v visitor) fill(fields ...string) {
	v.Helper()
	for i := 0; i < len(fields); i += 2 {
		webtest.Run(v, v.browser, chromedp.SendKeys(chromedp.CSS(fmt.Sprintf("main [name=%q]", fields[i])), fields[i+1]))
	}
}

// press clicks the link or button with some words, and waits for the next page.
func (v visitor) press(words string) {
	v.Helper()
	element := fmt.Sprintf(`[...document.querySelectorAll("main a, main button")].find(e => e.textContent.includes(%q))`, words)
	if !webtest.Evaluate[bool](v, v.browser, element+"?.checkVisibility() ?? false") {
		v.Fatalf("%s has no %q: %.600s", v.address(), words, v.text("main"))
	}
	v.browser.Follow(v, chromedp.Click(chromedp.JSPath(element)))
}

func (v visitor) address() string { return webtest.Run(v, v.browser, chromedp.Location()) }

func (v visitor) text(selector string) string {
	v.Helper()
	return text.CollapseSpace(webtest.Evaluate[string](v, v.browser, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join(" ")`, selector)))
}

func (v visitor) sees(parts ...string) {
	v.Helper()
	text := v.text("main")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			v.Fatalf("%s does not say %q: %.900s", v.address(), part, text)
		}
	}
}

func (v visitor) audit() {
	v.Helper()
	address := v.address()
	if status, faults := v.browser.Audit(v, address); status != http.StatusOK || len(faults) > 0 {
		v.Errorf("%s, status %d:\n%s", address, status, strings.Join(faults, "\n"))
	}
}

func (v visitor) choose(results []byte) {
	v.Helper()
	path := filepath.Join(v.TempDir(), "results.jsonl")
	if err := os.WriteFile(path, results, 0o600); err != nil {
		v.Fatal(err)
	}
	webtest.Run(v, v.browser, chromedp.SetUploadFiles(chromedp.CSS(`[name="results"]`), []string{path}))
}

func (v visitor) signIn() {
	v.Helper()
	v.fill("name", "keeper", "password", webtest.Password)
	v.press("Sign in")
}

func TestFromABadFileToTheBoardInABrowser(t *testing.T) {
	t.Parallel()
	const model = `=1+1</script><b>`
	for _, scripts := range []bool{true, false} {
		t.Run(fmt.Sprint("scripts=", scripts), func(t *testing.T) {
			t.Parallel()
			desk := dinnerDesk(t, storetest.SQLite(t))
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
			v.browser.Load(t, desk.URL+"/submit")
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
				return strings.Contains(desk.Get(t, strings.TrimPrefix(private, desk.URL)).Text(), "is scored, and")
			})
			v.browser.Load(t, private)
			v.sees(model+" is scored, and only you can see it", "Its scores", "accordion", "Kept as typed")
			check()
			v.press("Ask for review")
			v.sees("is waiting for a maintainer")

			v.browser.Load(t, desk.URL+"/review")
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

			if name := desk.Get(t, "/api/v1/benchmarks/"+dinners+"/leaderboard.csv").Records()[0]["model"]; name != "'"+model {
				t.Errorf("a spreadsheet gets %q", name)
			}
			for line := range strings.Lines(desk.Log.String()) {
				if !strings.HasPrefix(line, "time=") || strings.Contains(line, "token=") {
					t.Errorf("the log has the line %q", line)
				}
			}
		})
	}
}

func TestCorrectingADishInABrowser(t *testing.T) {
	t.Parallel()
	const id, findings = "dishes-text", "/api/v1/benchmarks/dishes-text/failures?prompt=466&kind=hallucinated&q=semolina"
	dishes := slices.DeleteFunc(webtest.Dishes(t), func(bundle benchmark.Bundle) bool { return bundle.Benchmark.ID != id })
	desk, v := webtest.StartFull(t, storetest.SQLite(t)), visitor{t, webtest.OpenBrowser(t)}
	desk.Add(t, dishes...)
	isFound := func(pin string) bool {
		return slices.ContainsFunc(webtest.Decode[struct{ Rows []struct{ Descriptor string } }](desk.Get(t, findings+pin)).Rows,
			func(row struct{ Descriptor string }) bool { return row.Descriptor == "semolina" })
	}
	cited := fmt.Sprint("&at=", desk.Leaderboard(t, id, "").Revision)
	figures := func(pin string) string {
		return strings.Join(desk.Get(t, "/benchmarks/"+id+"?country=DZ"+pin).Texts("table.standings tbody"), "")
	}
	old := figures(cited)

	v.browser.Load(t, desk.URL+"/benchmarks/"+id+"/finding?kind=hallucinated&prompt=466&descriptor=semolina&dimension="+dishes[0].Benchmark.Dimensions[0].ID)
	v.press("Suggest a correction")
	v.audit()
	webtest.Run(t, v.browser, chromedp.Click(chromedp.CSS(`[value="belongs"]`)))
	v.fill("reason", "Made up for a test", "credit", "Made-up Reader")
	v.press("Send to the maintainers")
	v.sees("Thank you")

	v.browser.Load(t, desk.URL+"/review")
	v.signIn()
	v.press("semolina")
	v.sees("Adds “semolina” to", "Bniwen")
	v.audit()
	v.press("Accept for the next version")
	v.audit()
	// The preview also has the dish's country, in the middle.
	const overall = "table.movement tbody :is(th, td:nth-child(-n+4), td:nth-last-child(-n+2))"
	previewed, label := v.text(overall), webtest.Evaluate[string](t, v.browser, `document.querySelector('[name="label"]').value`)
	if !isFound("") || !strings.ContainsAny(v.text("table.movement td.main"), "123456789") {
		t.Fatalf("the finding is gone too soon, or nothing would move: %s", previewed)
	}
	v.press("Release this version")
	awaitVersion(t, desk, id, label)
	v.press("Its versions")
	v.sees("semolina", "With thanks to Made-up Reader")
	v.audit()
	if moved := v.text(overall); moved != previewed {
		t.Errorf("previewed %s\nreleased  %s", previewed, moved)
	}
	if isFound("") || !isFound(cited) || figures(cited) != old || figures("") == old {
		t.Errorf("the finding and the old figures should be under the cited link alone; today's are %s, and were %s", figures(""), old)
	}
}
