package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func TestAFormSentTwiceIsOneCorrectionUnlessItWasChanged(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, database store.Config) {
		site := dinnerSite(t, database)
		sub := site.Scored(t, dinners, alder, dinnerResults)
		for _, descriptor := range []string{"wine", "wine", "olives"} {
			site.Post(t, "/benchmarks/"+dinners+"/correct?about=reference&prompt=fr-dinner", nil, "id", sub.ID, "dimension", "objects", "descriptor", descriptor, "reason", "Made up").Expect(http.StatusOK)
		}
		if open := correctionsIn(t, site, benchmark.Open); len(open) != 2 {
			t.Errorf("the corrections are %+v", open)
		}
		if strings.Contains(site.Get(t, sub.Page()).Text(), "sent a correction") {
			t.Error("a reader wrote into a submission's history")
		}
	})
}

func TestCorrectingADishInABrowser(t *testing.T) {
	t.Parallel()
	const id, findings = "dishes-text", "/api/v1/benchmarks/dishes-text/failures?prompt=466&kind=hallucinated&q=semolina"
	dishes := slices.DeleteFunc(webtest.Dishes(t), func(bundle benchmark.Bundle) bool { return bundle.Benchmark.ID != id })
	site, v := webtest.StartFull(t, storetest.SQLite(t)), visitor{t, webtest.OpenBrowser(t)}
	site.Add(t, dishes...)
	isFound := func(pin string) bool {
		return slices.ContainsFunc(webtest.Decode[struct{ Rows []struct{ Descriptor string } }](site.Get(t, findings+pin)).Rows,
			func(row struct{ Descriptor string }) bool { return row.Descriptor == "semolina" })
	}
	cited := fmt.Sprint("&at=", site.Leaderboard(t, id, "").Revision)
	figures := func(pin string) string {
		return strings.Join(site.Get(t, "/benchmarks/"+id+"?country=DZ"+pin).Texts("table.standings tbody"), "")
	}
	old := figures(cited)

	v.browser.Load(t, site.URL+"/benchmarks/"+id+"/finding?kind=hallucinated&prompt=466&descriptor=semolina&dimension="+dishes[0].Benchmark.Dimensions[0].ID)
	v.press("Suggest a correction")
	v.audit()
	webtest.Run(t, v.browser, chromedp.Click(chromedp.CSS(`[value="belongs"]`)))
	v.fill("reason", "Made up for a test", "credit", "Made-up Reader")
	v.press("Send to the maintainers")
	v.sees("Thank you")

	v.browser.Load(t, site.URL+"/review")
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
	awaitVersion(t, site, id, label)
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

func TestRefusedCorrectionsAreLimitedWhateverIsWrongWithThem(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	site.Web.Corrections.PerHour = 1
	send := func(field, value string) *webtest.Response {
		form := map[string]string{"prompt": "fr-dinner", "dimension": "objects", "descriptor": "wine", "reason": "Made up"}
		form[field] = value
		var fields []string
		for name, value := range form {
			fields = append(fields, name, value)
		}
		return site.Post(t, "/benchmarks/"+dinners+"/correct?about=reference&prompt=fr-dinner", nil, fields...)
	}
	for _, field := range []string{"prompt", "dimension"} {
		send(field, "unknown").Expect(http.StatusBadRequest)
	}
	for _, field := range []string{"descriptor", "reason", "reason"} {
		send(field, "").Expect(http.StatusUnprocessableEntity)
	}
	send("prompt", "unknown").Expect(http.StatusTooManyRequests, "Made up")
}
