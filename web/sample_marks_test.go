package web_test

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/correction"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const (
	stewText   = "Food: Yams, بصل和牛肉, " + markup + "\n  When: anytime."
	stewPrompt = "/benchmarks/stew/prompts/stew"
)

// stew has two samples of one prompt by Alder, of which the second has no text, and one of another prompt.
func stew(t *testing.T) benchmark.Bundle {
	references := map[string][]string{"food": {"yam", "牛肉", "okra", "salt"}, "when": {"evening"}}
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "stew", Version: "1", Title: "Stew (made up)", Modality: "text", Method: "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "food"}, {ID: "when"}},
		StandsFor:  map[string]map[string][]string{"when": {"anytime": {"lunch", "dinner"}, "evening": {"dinner"}}},
		Prompts: []benchmark.Prompt{
			{ID: "stew", Country: "NG", Text: "A made-up stew", References: references},
			{ID: "soup", Country: "NG", Text: "A made-up soup", References: references},
		},
	}
	described := func(prompt int, id string, food, when list) benchmark.Sample {
		sample := sampleOf(t, b.Prompts[prompt], descriptors.Evidence{Descriptors: map[string][]string{"food": food, "when": when}})
		sample.ID = id
		return sample
	}
	samples := []benchmark.Sample{
		described(0, "0", list{"yams", "بصل", "牛肉", markup, "cumin"}, list{"anytime"}),
		described(0, "1", list{"yam", "okra"}, nil),
		described(1, "0", list{"tofu"}, nil),
	}
	samples[0].Text = stewText
	return benchmark.Bundle{Benchmark: b, Runs: []benchmark.Run{{Details: benchmark.Details{Model: alder}, Samples: samples}}}
}

func expectAllTexts(t *testing.T, page *webtest.Response, want map[string]list) {
	t.Helper()
	for selector, texts := range want {
		if got := page.Texts(selector); !slices.Equal(got, texts) {
			t.Errorf("%s: %s has %q, want %q", page.Path, selector, got, texts)
		}
	}
}

func TestWordsAreMarkedWhereTheyStand(t *testing.T) {
	t.Parallel()
	site, bundle := webtest.StartFull(t, storetest.SQLite(t)), stew(t)
	site.Add(t, bundle)
	var results bytes.Buffer
	if err := benchmark.WriteResults(&results, bundle.Runs[0].Samples); err != nil {
		t.Fatal(err)
	}
	sub := site.Scored(t, "stew", birch, results.Bytes())
	for path, wordings := range map[string]string{
		stewPrompt: "merged", stewPrompt + "?at=1": "exact", "/submissions/" + sub.ID + "/prompts/stew?token=" + sub.Token: "merged",
	} {
		prompt := site.Get(t, path)
		sample := site.Get(t, href(t, prompt, ".samples a"))
		expectAllTexts(t, prompt, map[string]list{
			".references .model":              {"yam", "牛肉", "okra", "salt", "dinner from “evening”"},
			".references td":                  {"2 of 2", "1 of 2", "1 of 2", "0 of 2", "1 of 2"},
			".references tr:has(.missing) th": {"salt"},
			".described .matched":             {"yam", "okra"},
		})
		expectAllTexts(t, sample, map[string]list{
			".facts .missing": {"okra", "salt"},
			".stood-for":      {"“evening” stands for “dinner”.", "“anytime” stands for “lunch” and “dinner”."},
			".working .own td": {
				"2 of 4 references matched", "50.0%", "3 of 5 descriptors not in the list", "60.0%", "(50% + 100% − 60%) ÷ 2", "45.0%",
				"1 of 1 references matched", "100.0%", "1 of 2 descriptors not in the list", "50.0%", "(100% + 100% − 50%) ÷ 2", "75.0%",
				"(45% + 75%) ÷ 2", "60.0%",
			},
			// The prompt's other sample has 37.5%, and the other prompt 0%.
			".working .wider td": {
				"The mean of 2 samples", "48.8%", "The mean of 2 prompts, each counting once, however many samples it has", "24.4%",
			},
		})
		for _, page := range []*webtest.Response{prompt, sample} {
			expectAllTexts(t, page, map[string]list{
				".written .matched": {"Yams", "牛肉", "dinner"}, ".written .hallucinated": {"بصل", markup, "lunch"},
				".written .replaced": {"anytime"}, ".elsewhere .hallucinated": {"cumin"}, "#injected": nil,
			})
			written := page.Page().Find(".written").Clone()
			written.Find(".stands-for").Remove()
			if written.Text() != stewText {
				t.Errorf("%s changes the text to %q", page.Path, written.Text())
			}
			for _, word := range page.Page().Find("a.word").EachIter() {
				address, _ := url.Parse(word.AttrOr("href", ""))
				query := address.Query()
				heading := site.Get(t, address.String()).Texts("h1")[0]
				losesWordings := page == prompt && query.Get("wordings") != wordings
				if losesWordings || !strings.Contains(heading, query.Get("descriptor")) || strings.Contains(heading, " in 0 of") {
					t.Errorf("%s leads to %s, headed %q", word.Text(), address, heading)
				}
			}
		}
	}
	site.Check(t, scenario{Path: stewPrompt, Has: list{`.references a[href*="/correct"][href*="descriptor=evening"]`}})
}

func TestMarksAndStepsFollowWhatWasStored(t *testing.T) {
	t.Parallel()
	config := storetest.SQLite(t)
	site, bundle := webtest.Start(t, config), stew(t)
	today := *bundle.Benchmark
	today.Prompts = []benchmark.Prompt{today.Prompts[1], today.Prompts[0]} // a stored version has them in order
	today.Countries = map[string]benchmark.Country{"NG": {Group: benchmark.South}}
	bundle.Benchmark.Protocol.Matcher, bundle.Benchmark.StandsFor = "exact", nil
	site.Add(t, bundle)
	storetest.ScoredByOlderFormula(t, config, &today)
	expectAllTexts(t, site.Get(t, "/entries/{stew}/sample?prompt=stew&at=1"), map[string]list{
		".written .hallucinated": {"Yams", "بصل", markup, "anytime"}, ".facts .missing": {"yam", "okra", "salt", "evening"},
		".stood-for": nil, ".working .result td": {"(22.5% + 0%) ÷ 2", "11.2%"},
	})
}

func TestAHiddenSampleHasNoTextToMark(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, stew(t))
	hide(t, site, benchmark.HiddenPart{EntryID: site.Leaderboard(t, "stew", "").Rows[0].Entry, Prompt: "stew", Sample: "0", Part: benchmark.ContentPart})
	site.Check(t,
		scenario{Path: stewPrompt, Says: list{"Hidden by a maintainer", "1 of 1"}, Omits: list{"Food: ", "of 2", "cumin"}, Lacks: list{".written", ".elsewhere", ".samples .hallucinated"}},
		scenario{Path: "/entries/{stew}/sample?prompt=stew", Says: list{"has hidden"}, Omits: list{"Food: "}, Lacks: list{".written", ".elsewhere"}},
	)
}

func hide(t *testing.T, site *webtest.Site, part benchmark.HiddenPart) {
	t.Helper()
	corrections := correction.Service{Store: site.Store}
	if err := corrections.SetHidden(t.Context(), part, true, "keeper"); err != nil {
		t.Fatal(err)
	}
}

func TestEveryMethodShowsHowASampleAddsUp(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	pages := lists.Filter(samplePages(t, site), func(page browsed) bool { return strings.HasPrefix(page.path, "/entries/") })
	for _, page := range pages {
		sample := site.Get(t, page.path).Expect(http.StatusOK, "adds up")
		if result, listed := sample.Texts(".working .result .number")[0], sample.Texts(".pairs dd")[0]; result != listed {
			t.Errorf("%s adds up to %s, but its figure is %s", page.path, result, listed)
		}
		model, wider := sample.Texts(".lede strong")[0], sample.Texts(".wider .number")
		prompt := site.Get(t, href(t, sample, ".wider a"))
		country := site.Get(t, href(t, sample, ".wider tr:last-child a"))
		if !slices.Contains(prompt.Texts(".side-by-side h3"), model+" "+wider[0]) || !strings.HasPrefix(country.Texts(".lede:contains(Behind) strong")[0], wider[1]) {
			t.Errorf("%s goes into %q, but they have %q and %q", page.path, wider, prompt.Texts("h3"), country.Texts(".lede"))
		}
	}
}

func TestMarkedWordsInABrowser(t *testing.T) {
	t.Parallel()
	browser, site := webtest.OpenBrowser(t), webtest.Start(t, storetest.SQLite(t))
	site.Add(t, stew(t))
	browse(t, browser, site, []browsed{{path: stewPrompt}, {path: "/entries/{stew}/sample?prompt=stew"}})
}
