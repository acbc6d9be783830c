package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/benchmark"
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
			v.press(exampleBenchmark(t, "descriptors").Title)
			check()
			webtest.Run(t, v.browser, chromedp.Click(chromedp.CSS("[data-upload] summary")))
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

func TestSubmitStartsFromTheBenchmark(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "descriptors")})
	const listed = `.entrances a[href="/submit?benchmark=` + dinners + `"]`
	site.Check(t,
		scenario{
			Path: "/submit", Says: list{"Image models", "A judge model of your choice", "Your own human raters"},
			Has:   list{"section:not(.made-up-section) " + listed, `.made-up-section a[href$="demo-videos"]`},
			Lacks: list{"main form", ".notice", `a[href$="=culturescore"]`, `section:not(.made-up-section) a[href*="demo-"]`},
		},
		scenario{Path: "/submit?benchmark=nope", Status: http.StatusNotFound, Says: list{`no benchmark "nope"`}, Has: list{listed}},
		scenario{Path: "/submit?benchmark=culturescore", Says: list{"known here only from its paper"}, Has: list{listed}},
		scenario{
			Path: "/submit?benchmark=" + strings.ToUpper(dinners),
			Says: list{
				"4 prompts from 3 countries. A rank needs results for all of them", "Text alone", "samples/fr-dinner.png", "--real real",
				site.URL + "/api/v1/benchmarks/" + dinners + "/benchmark.json", "--server " + site.URL, "Ask this site’s operator",
			},
			Has:   list{`[name="benchmark"][value="` + dinners + `"]`, `details:not([open]) [name="judge"]`},
			Lacks: list{".made-up-strip", ".notice", `details [name="model"]`, "#install-command"},
		},
		scenario{Path: "/submit?benchmark=demo-videos", Says: list{"ffmpeg", ".mp4", "results.zip"}, Has: list{".made-up-strip"}},
		scenario{Path: "/submit?benchmark=demo-facets", Says: list{".txt", "--out results.jsonl"}, Omits: list{"ffmpeg", "--real"}},
	)
}

func TestTheStepsAreTrueForEachKindOfBenchmark(t *testing.T) {
	t.Parallel()
	const raters, home, photograph = "The made-up study's panel", "https://example.org/study", "https://example.org/given.jpg"
	site := webtest.Start(t, storetest.SQLite(t))
	add := func(method, id string, change func(*benchmark.Benchmark)) {
		b := exampleBenchmark(t, method)
		b.ID, b.URL = id, home
		change(b)
		site.Add(t, benchmark.Bundle{Benchmark: b})
	}
	add("ratings", "any-raters", func(*benchmark.Benchmark) {})
	add("ratings", "own-raters", func(b *benchmark.Benchmark) {
		b.Protocol.Judge, b.Restricted, b.Prompts[0].Input = raters, true, &benchmark.Input{URL: photograph}
	})
	add("questions", "worldcuisines", func(b *benchmark.Benchmark) { b.Protocol.Judge = "a key" })
	add("descriptors", "cultivate", func(b *benchmark.Benchmark) {
		b.Restricted = true
		b.Protocol = benchmark.Protocol{Matcher: "embedding", EmbeddingModel: "made-up", Judge: "It's $HOME", MinCoverage: new(0.6)}
	})
	site.Check(t,
		scenario{Path: "/submit", Says: list{"Shown, but not ranked", "The judge model It's $HOME"}, Omits: list{raters}},
		scenario{
			Path: "/submit?benchmark=any-raters", Says: list{"blank sheet", "A rank needs"}, Omits: list{"not ranked", "--judge-url"},
			Has: list{`form > label [name="judge"][value=""]`},
		},
		scenario{
			Path:  "/submit?benchmark=own-raters",
			Says:  list{"shown, but not ranked", "cannot be downloaded here", "must be given with 1 prompt", "--judge 'My own raters'"},
			Omits: list{raters, "A rank needs", "cultureboard import"},
			Has:   list{`a[href="` + home + `"]`, `a[href="` + photograph + `"]`, `[name="judge"][value=""]`},
			Lacks: list{"#fetch-command", `a[href$="prompts.csv"]`},
		},
		scenario{
			Path: "/submit?benchmark=worldcuisines", Omits: list{"cultureboard evaluate"},
			Says: list{"scored against a key", "multi_choice_answer", "/template.csv", "--judge 'a key'"},
		},
		scenario{Path: "/submit?benchmark=cultivate", Says: list{
			"cultureboard import cultivate --out data", "--benchmark data/cultivate/benchmark.json", "that the site does not have",
			`--judge-model 'It'\''s $HOME'`, "at least 3 of them",
		}},
	)
}

func TestARefusedFormKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	site := dinnerSite(t, storetest.SQLite(t))
	for id, benchmarkField := range map[string]string{dinners: `input[name="benchmark"][value="` + dinners + `"]`, "nope": `select[name="benchmark"]`} {
		contentType, body := webtest.UploadForm([]byte("{"), "idempotency_key", "k", "benchmark", id, "model", alder, "url", "nowhere")
		page := site.Send(t, "/submit", nil, contentType, body).Expect(http.StatusUnprocessableEntity, "Please choose it again").Page()
		for _, selector := range (list{
			benchmarkField, `[name="idempotency_key"][value="k"]`, `[name="model"][value="` + alder + `"]`,
			`details[open] [name="url"][value="nowhere"][aria-invalid="true"]`,
		}) {
			if page.Find("#submission-form "+selector).Length() != 1 {
				t.Errorf("for %s, the form has no %s", id, selector)
			}
		}
	}
}
