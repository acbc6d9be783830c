package web_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

const findingNames = "table.findings a.name"

func href(t *testing.T, page *webtest.Response, selector string) string {
	t.Helper()
	address, ok := page.Page().Find(selector).First().Attr("href")
	if !ok {
		t.Fatalf("%s has no link %s", page.Path, selector)
	}
	return address
}

// awkwardTexts gives a search that must find each text, and no other.
var awkwardTexts = map[string]string{
	markup: "</SCRIPT><b", "100% rye %2F": "%", "snake_case": "_", `it's "quoted" \ & more`: `’s "quoted" \ &`,
	"خُبْز بلدي": "خبز", "Cre\u0300me brûlée": "CRÈME brulee", "a+b #1?": "a+b #",
}

// awkward has each text as a descriptor in one benchmark, and as a rater's comment in another.
func awkward(t *testing.T, restricted bool) (bundles []benchmark.Bundle) {
	for _, method := range (list{"descriptors", "ratings"}) {
		b := &benchmark.Benchmark{
			Format: benchmark.Format, ID: "awkward-" + method, Version: "1", Title: "Made up", Modality: "image", Method: method, Restricted: restricted,
			URL: "https://example.invalid/", Dimensions: []benchmark.Dimension{{ID: "fit"}},
		}
		run := benchmark.Run{Details: benchmark.Details{Model: alder}}
		for text := range awkwardTexts {
			prompt := benchmark.Prompt{ID: strconv.Itoa(len(b.Prompts)), Country: "NG", Text: "A made-up scene"}
			sample := sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{
				{Rater: "rater-id", Scores: map[string]float64{"fit": 0}, Tags: list{"blurred"}, Words: list{"scene"}, Comment: "Whispered: " + text},
			}})
			if method == "descriptors" {
				b.Protocol.Matcher, prompt.References = "exact", map[string][]string{"fit": {"plain"}}
				sample = sampleOf(t, prompt, descriptors.Evidence{Descriptors: map[string][]string{"fit": {text}}})
			}
			b.Prompts, run.Samples = append(b.Prompts, prompt), append(run.Samples, sample)
		}
		bundles = append(bundles, benchmark.Bundle{Benchmark: b, Runs: []benchmark.Run{run}})
	}
	return bundles
}

func TestAwkwardDescriptorsAndCommentsStayTextAndAreFound(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.Start(t, config)
		site.Add(t, awkward(t, false)...)
		for text, search := range awkwardTexts {
			query := "/failures?q=" + url.QueryEscape(search)
			found := site.Get(t, "/benchmarks/awkward-descriptors"+query)
			finding := site.Get(t, href(t, found, findingNames))
			sample := site.Get(t, href(t, finding, ".gallery a.name"))
			comments := site.Get(t, "/benchmarks/awkward-ratings"+query)
			rated := site.Get(t, href(t, comments, ".comments a"))
			var exported list
			for _, record := range site.Get(t, "/api/v1/benchmarks/awkward-descriptors/failures.csv?q="+url.QueryEscape(search)).Records() {
				exported = append(exported, strings.TrimPrefix(record["descriptor"], "'"))
			}
			for _, c := range [][2]list{
				{found.Texts(findingNames), {text}}, {exported, {text}}, {{found.Page().Find(`input[name="q"]`).AttrOr("value", "")}, {search}},
				{sample.Texts(".paired a.name"), {"plain", text}}, {sample.Texts("#hint"), {"add plain; remove " + text}},
				{comments.Texts(".comments q"), {"Whispered: " + text}}, {rated.Texts("main q"), {"Whispered: " + text}},
			} {
				if !slices.Equal(c[0], c[1]) {
					t.Errorf("searching for %q: got %q, want %q", search, c[0], c[1])
				}
			}
			for _, page := range []*webtest.Response{found, finding, sample, comments, rated} {
				if page.Page().Find("#injected, main b").Length() > 0 || bytes.Contains(page.Body, []byte("rater-id")) {
					t.Errorf("%s took text for markup, or names a rater", page.Path)
				}
			}
		}
	})
}

func TestARestrictedBenchmarkShowsNoComment(t *testing.T) {
	t.Parallel()
	for _, restricted := range []bool{false, true} {
		site := webtest.Start(t, storetest.SQLite(t))
		site.Add(t, awkward(t, restricted)...)
		for _, path := range (list{
			"/benchmarks/awkward-ratings/failures?q=isper", "/benchmarks/awkward-ratings/finding?descriptor=blurred",
			"/benchmarks/awkward-ratings/finding?descriptor=scene", "/entries/{awkward-ratings}/sample?prompt=0",
		}) {
			if shown := bytes.Contains(site.Get(t, path).Body, []byte("Whispered")); shown == restricted {
				t.Errorf("restricted: %t, yet %s shows comments: %t", restricted, path, shown)
			}
		}
		for _, path := range (list{
			"/api/v1/entries/{awkward-ratings}/samples?prompt=0", "/api/v1/benchmarks/awkward-ratings/finding?descriptor=blurred", "/api/v1/benchmarks/awkward-ratings/archive.zip",
		}) {
			if restricted && bytes.Contains(unpacked(t, site.Do(t, http.MethodGet, path, nil).Body), []byte("Whispered")) {
				t.Errorf("%s holds a comment", path)
			}
		}
		if !restricted {
			if !bytes.Contains(unpacked(t, site.Get(t, "/api/v1/benchmarks/awkward-ratings/archive.zip").Body), []byte("Whispered")) {
				t.Error("an open benchmark's archive lacks its comments")
			}
			continue
		}
		site.Check(t,
			scenario{Path: "/benchmarks/awkward-ratings/failures?q=isper", Omits: list{"by raters"}},
			scenario{Path: "/api/v1/benchmarks/awkward-ratings/failures?q=isper", Type: webtest.JSON, Says: list{`"total":0`}},
			scenario{Path: "/entries/{awkward-ratings}/sample?prompt=0", Says: list{"blurred"}},
			scenario{Path: "/api/v1/entries/{awkward-descriptors}/hints.jsonl", Status: http.StatusForbidden, Type: webtest.Problem, Omits: list{"plain"}},
		)
		site.Crawl(t, func(v webtest.Visit) {
			if bytes.Contains(v.Body, []byte("Whispered")) {
				t.Errorf("%s shows a comment", v.Path)
			}
		})
	}
}

// unpacked is a zip's files one after another, or any other body as it is.
func unpacked(t *testing.T, body []byte) (all []byte) {
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return body
	}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, content...)
	}
	return all
}

func TestAwkwardPromptIDsLeadToTheirPages(t *testing.T) {
	t.Parallel()
	ids := list{"a/b", "a/../b", "..", ".", "-", "/a", "a/", "a//b", "100%", "a%2Fb", "%2e%2e", "why?", "a#b", "a b+c", `a\b`, "mămăligă", "ă/%", "寿司/1", "a;b"}
	b := &benchmark.Benchmark{Format: benchmark.Format, ID: "ids", Version: "1", Title: "Made up", Modality: "text", Method: "ratings", Dimensions: []benchmark.Dimension{{ID: "fit"}}}
	run := benchmark.Run{Details: benchmark.Details{Model: alder}}
	for _, id := range ids {
		prompt := benchmark.Prompt{ID: id, Country: "NG", Text: "Prompt " + id}
		sample := sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{{Scores: map[string]float64{"fit": 0}, Tags: list{"blurred"}}}})
		sample.ID = id
		b.Prompts, run.Samples = append(b.Prompts, prompt), append(run.Samples, sample)
	}
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, benchmark.Bundle{Benchmark: b, Runs: []benchmark.Run{run}})
	const names = "main table a.name"
	prompts := site.Get(t, "/benchmarks/ids/prompts")
	if len(prompts.Texts(names)) != len(ids) {
		t.Fatalf("the list has %q", prompts.Texts(names))
	}
	for i, name := range prompts.Page().Find(names).EachIter() {
		prompt := site.Get(t, name.AttrOr("href", ""))
		for _, page := range []*webtest.Response{prompt, site.Get(t, href(t, prompt, ".samples a")), site.Get(t, href(t, prompt, `a:contains("Link to cite")`))} {
			if heading := page.Texts("h1")[0]; heading != prompts.Texts(names)[i] {
				t.Errorf("%s shows %q, want %q", page.Path, heading, name.Text())
			}
		}
		if failures := site.Get(t, href(t, prompt, `a:contains("All failures")`)); !slices.Equal(failures.Texts(".lede a"), list{prompts.Texts(names)[i]}) {
			t.Errorf("%s is about %q", failures.Path, failures.Texts(".lede a"))
		}
	}
	t.Run("as a browser resolves them", func(t *testing.T) {
		browser := webtest.OpenBrowser(t)
		browser.Load(t, site.URL+prompts.Path)
		for _, pair := range webtest.Evaluate[[][2]string](t, browser, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((a) => [a.innerText, a.pathname + a.search])`, names)) {
			if heading := site.Get(t, pair[1]).Texts("h1")[0]; heading != pair[0] {
				t.Errorf("%q leads to %q", pair[0], heading)
			}
		}
	})
}

func TestFailuresAreTheSameOnThePageAndInJSONAndCSV(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	for _, query := range (list{"limit=7", "limit=7&page=3&sort=rate&group=south", "limit=7&sort=distinctive&country=Nigeria&kind=hallucinated&entry={demo-activities}"}) {
		const path = "/benchmarks/demo-activities/failures"
		page, records := site.Get(t, path+"?"+query), site.Get(t, "/api/v1"+path+".csv?"+query).Records()
		rows := webtest.Decode[struct {
			Rows []struct {
				Descriptor       string
				Samples, Chances int
				Rate             float64
			}
		}](site.Get(t, "/api/v1"+path+"?"+query)).Rows
		if len(rows) != 7 || len(records) != 7 || len(page.Texts(findingNames)) != 7 {
			t.Fatalf("%s: %d rows and %d records", query, len(rows), len(records))
		}
		for i, row := range rows {
			want := list{row.Descriptor, strconv.Itoa(row.Samples)}
			shown := list{page.Texts(findingNames)[i], page.Texts(`table.findings a[href$="#samples"]`)[i]}
			if !slices.Equal(shown, want) || !slices.Equal(list{records[i]["descriptor"], records[i]["samples"]}, want) || row.Rate != float64(row.Samples)/float64(row.Chances) {
				t.Errorf("%s: the JSON has %+v, the page %q and the CSV %q", query, row, shown, records[i])
			}
			finding := site.Get(t, page.Page().Find(findingNames).Eq(i).AttrOr("href", ""))
			if heading := finding.Texts("h1")[0]; !strings.Contains(heading, fmt.Sprintf(" in %d of %s", row.Samples, text.Count(row.Chances, "sample"))) {
				t.Errorf("%s: %+v leads to %q", query, row, heading)
			}
		}
	}
}

func TestEveryFigureLeadsToItsEvidenceWithItsFilters(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, trees(t, alder, birch, cedar))
	for _, section := range (list{"?group=south", "?metric=miss", "/countries?dimension=polish", "/gap?dimension=polish", "/metrics?country=NG", "/compare?group=north", "/prompts?country=JP"}) {
		page := site.Get(t, "/benchmarks/trees"+section+"&category=dress&at=1")
		followed := 0
		for _, cell := range page.Page().Find("main table.heat td, main td.number").EachIter() {
			figure := cell.Find("a.figure").First()
			if text := text.CollapseSpace(cell.Clone().Find("small").Remove().End().Text()); figure.Length() == 0 {
				if strings.HasSuffix(text, "%") && !strings.HasPrefix(text, "100%") { // coverage has no evidence
					t.Errorf("%s: %s is no link", page.Path, text)
				}
				continue
			}
			to, err := url.Parse(figure.AttrOr("href", ""))
			if err != nil {
				t.Fatal(err)
			}
			evidence, namesPrompt := site.Get(t, to.RequestURI()), to.Query().Has("prompt") || strings.Contains(to.Path, "/prompts/")
			if to.Query().Get("at") != "1" || !namesPrompt && to.Query().Get("category") != "dress" {
				t.Errorf("%s: %s lost a filter", page.Path, to)
			}
			// The evidence works the figure out again from its own address, so a lost filter would show as another number.
			if behind := evidence.Texts(`.lede:contains("Behind the figure") strong`); strings.HasSuffix(figure.Text(), "%") && to.Query().Has("entry") {
				if followed++; !strings.Contains(evidence.Text(), figure.Text()) || len(behind) > 0 && !strings.HasPrefix(behind[0], figure.Text()) {
					t.Errorf("%s: %s leads to %s, which shows %q", page.Path, figure.Text(), to, behind)
				}
			}
		}
		if followed < 3 {
			t.Errorf("%s has %d figures with evidence", page.Path, followed)
		}
	}
}

func TestAnEntrysHintsAreThoseOnItsSamplesPages(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	lines := bytes.Split(bytes.TrimSpace(site.Get(t, href(t, site.Get(t, "/entries/{demo-activities}"), `a[href*="hints.jsonl"]`)).Body), []byte("\n"))
	samples, verbs := map[[2]string]bool{}, map[string]bool{}
	for i, line := range lines {
		var hint findings.Hint
		if err := json.Unmarshal(line, &hint); err != nil || hint.Notice != summary.MadeUp {
			t.Fatalf("%s: %v", line, err)
		}
		samples[[2]string{hint.Prompt, hint.Sample}] = true
		for verb := range hint.Edits {
			verbs[verb] = true
		}
		if i%40 == 0 {
			page := site.Get(t, "/entries/{demo-activities}/sample?"+url.Values{"prompt": {hint.Prompt}, "sample": {hint.Sample}}.Encode())
			if shown := strings.Join(page.Texts("#hint"), ""); shown != hint.Instruction {
				t.Errorf("%s has %q, and the file %q", page.Path, shown, hint.Instruction)
			}
		}
	}
	if len(samples) != len(lines) || len(lines) < 100 || len(verbs) != 3 {
		t.Errorf("%d lines for %d samples, with the verbs %v", len(lines), len(samples), verbs)
	}
	site.Check(t, scenario{Path: "/api/v1/entries/{demo-videos}/hints.jsonl", Status: http.StatusNotFound, Type: webtest.Problem})
}

func TestTheDemoShowsEveryAnalysis(t *testing.T) {
	t.Parallel()
	webtest.Demo(t).Check(t,
		scenario{Path: "/benchmarks/demo-activities/metrics", Says: list{"Alignment", "Hallucination", "Exaggeration", "Descriptor diversity", "By category"}},
		scenario{Path: "/benchmarks/demo-expectations/metrics", Says: list{"Miss rate", "Explicit misses", "Implicit misses", "By category", "By country"}},
		scenario{Path: "/benchmarks/demo-videos/validity", Says: list{"Spearman", "Kendall", "comes first on"}, Has: list{".interval"}, Omits: list{"Krippendorff"}},
		scenario{Path: "/benchmarks/demo-expectations/validity", Says: list{"Krippendorff", "Nigeria"}},
		scenario{Path: "/benchmarks/demo-facets/validity", Says: list{"same errors", "cultural distance"}, Lacks: list{".empty"}},
		scenario{Path: "/benchmarks/demo-facets/facets?country=NG", Says: list{"People", "over-told", "Flatness"}},
		scenario{Path: "/benchmarks/cultivate/validity", Has: list{".empty"}},
		scenario{Path: "/benchmarks/cultivate/failures", Has: list{".empty"}},
		scenario{Path: "/benchmarks/cultivate/compare", Has: list{".empty"}},
		scenario{Path: "/benchmarks/demo-activities/failures?page=1000000000&limit=100000", Says: list{"past the end"}},
		scenario{Path: "/benchmarks/demo-activities/failures?sort=odd", Status: http.StatusBadRequest, Says: list{"distinctive"}},
		scenario{Path: "/benchmarks/demo-activities/finding?descriptor=unheard+of", Status: http.StatusNotFound},
	)
}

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
