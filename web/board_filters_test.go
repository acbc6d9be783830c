package web_test

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/lists"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/route/openapi"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const grove, groveAPI = "/benchmarks/grove", "/api/v1/benchmarks/grove"

// groveBundle has four prompts in each country but Togo, which is thin with one. No two prompts score alike.
func groveBundle(t *testing.T) benchmark.Bundle {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "grove", Version: "1", Title: "Grove (made up)", Modality: "image", Method: "ratings",
		Dimensions: []benchmark.Dimension{{ID: "fit"}}, Protocol: benchmark.Protocol{MinPrompts: 2, Chance: new(0.25)},
	}
	for _, country := range (list{"FR", "GH", "IN", "JP", "KR", "NG", "TG"}) {
		for n, style := range (list{"modern", "traditional", "modern", "traditional"}) {
			if country != "TG" || n == 0 {
				b.Prompts = append(b.Prompts, benchmark.Prompt{
					ID: fmt.Sprint(country, n), Country: country, Category: list{"dress", "food"}[n/2], Text: "A made-up scene",
					Attributes: map[string]string{"style": style},
				})
			}
		}
	}
	b.Prompts[0].Input = &benchmark.Input{URL: "https://example.invalid/input.png", Credit: "A made-up photographer"}
	bundle := benchmark.Bundle{Benchmark: b}
	for m, model := range (list{alder, birch}) {
		run := benchmark.Run{Details: benchmark.Details{Model: model}}
		for i, prompt := range b.Prompts {
			rating := ratings.Rating{Scores: map[string]float64{"fit": float64(i*i+1) / float64(700+300*m)}, Tags: list{"blurred"}, Comment: fmt.Sprintf("Made-up remark %d.5", i)}
			sample := sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{rating}})
			sample.Media = "https://example.invalid/sample.png"
			run.Samples = append(run.Samples, sample)
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	return bundle
}

func groveSite(t *testing.T) *webtest.Site {
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, groveBundle(t))
	return site
}

// groveFilters gives the words by which a page must name each filter.
var groveFilters = map[string]string{
	"country=GH,IN,JP,KR,NG":      "Ghana, India, Japan and 2 other countries",
	"category=food":               "the category “food”",
	"region=asia":                 "countries in Asia",
	"attribute=style:traditional": "the style “traditional”",
}

// This reads the OpenAPI file, so it also covers a route that is added later.
func TestEveryRouteThatTakesACountryTakesEveryFilter(t *testing.T) {
	t.Parallel()
	site, bundle := webtest.StartFull(t, storetest.SQLite(t)), groveBundle(t)
	site.Add(t, bundle)
	var results strings.Builder
	if err := benchmark.WriteResults(&results, bundle.Runs[1].Samples); err != nil {
		t.Fatal(err)
	}
	entry, sub := site.Leaderboard(t, "grove", "").Rows[0].Entry, site.Scored(t, "grove", cedar, []byte(results.String()))
	fill := strings.NewReplacer("{benchmark}", "grove", "{entry}", entry, "{submission}", sub.ID)
	c, tried := contractOf(t, site.Site), 0
	for name, operation := range c.operations {
		takes := func(name string) bool {
			return slices.ContainsFunc(operation.Parameters, func(p openapi.Parameter) bool { return p.In == "query" && p.Name == name })
		}
		if !takes("country") && !takes("category") {
			continue
		}
		if !takes("country") || !takes("region") || !takes("attribute") {
			t.Errorf("%s does not list every filter", name)
		}
		if strings.Contains(name, "/cliches") {
			continue // only descriptors have them: see TestClichesUnderFilters
		}
		if strings.Contains(name, "/facets") {
			continue // it has rows only under its own method: see TestFacetsOfASubset
		}
		tried++
		// Links are left out, since they would differ even if the figures did not.
		figures := func(query string) string {
			answer := c.ask(name, fill.Replace(operation.Path)+"?descriptor=blurred&"+query, webtest.Bearer(sub.Token), nil)
			if answer.Status != http.StatusOK {
				t.Errorf("%s?%s: status %d", name, query, answer.Status)
			}
			return strings.Join(figurePattern.FindAllString(string(answer.Body), -1), " ")
		}
		for query := range groveFilters {
			if figures(query) == figures("") {
				t.Errorf("%s ignores %s", name, query)
			}
		}
		figures("country=NG&region=europe")
	}
	if tried < 20 {
		t.Errorf("only %d routes were tried", tried)
	}
}

// figurePattern finds fractions and counts of samples.
var figurePattern = regexp.MustCompile(`\d+\.\d+|"(samples|total)":\d+|,\d+,|\d+/\d+ `)

func TestEveryPageWithFiltersAppliesAndNamesThem(t *testing.T) {
	t.Parallel()
	site := webtest.StartFull(t, storetest.SQLite(t))
	bundle := groveBundle(t)
	site.Add(t, bundle)
	var results bytes.Buffer
	if err := benchmark.WriteResults(&results, bundle.Runs[0].Samples); err != nil {
		t.Fatal(err)
	}
	sub := site.Scored(t, "grove", cedar, results.Bytes())
	paths := list{grove + "/finding?descriptor=blurred", "/entries/{grove}?", sub.Page()}
	for _, start := range (list{grove, "/submissions/" + sub.ID + "/countries?token=" + sub.Token}) {
		for _, tab := range tabsBelow(t, site.Site, start) {
			address := tab.AttrOr("href", "")
			if site.Get(t, address).Page().Find(`form.filters [name="country"]`).Length() == 0 {
				continue
			}
			if !strings.Contains(address, "?") {
				address += "?"
			}
			paths = append(paths, address)
		}
	}
	if len(paths) < 15 {
		t.Errorf("only these pages have filters: %q", paths)
	}
	for _, path := range paths {
		figures := func(page *webtest.Response) string {
			return strings.Join(page.Texts("main td, main figcaption, .gallery li, .comments li"), " ")
		}
		unfiltered := site.Get(t, path)
		for query, words := range groveFilters {
			page := site.Get(t, path+"&"+query)
			if figures(page) == figures(unfiltered) {
				t.Errorf("%s ignores %s", path, query)
			}
			if headings := strings.Join(page.Texts("h1, h2:contains(would)"), " "); !strings.Contains(headings, words) {
				t.Errorf("%s: the heading %q does not name %s", path, headings, query)
			}
			if strings.HasPrefix(query, "attribute") || strings.HasPrefix(query, "category") {
				continue
			}
			if rows := strings.Join(page.Texts("main table, .gallery, .comments"), " "); strings.Contains(rows, "France") || strings.Contains(rows, "All countries") {
				t.Errorf("%s under %s shows more than it keeps: %s", path, query, rows)
			}
		}
		site.Get(t, path+"&country=NG&region=europe").Expect(http.StatusOK, "Nigeria is not in Europe.")
	}
}

func TestEveryHeadingNamesTheDimensionAndTheModelThatAreChosen(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	const page = "/benchmarks/demo-activities"
	model, tried := site.Leaderboard(t, "demo-activities", "").Rows[1], 0
	for _, tab := range tabsBelow(t, site, page) {
		address := tab.AttrOr("href", "")
		form := site.Get(t, address).Page().Find("form.filters")
		for query, words := range map[string]string{"dimension=attire": "“Attire”", "entry=" + model.Entry: model.Model} {
			name, _, _ := strings.Cut(query, "=")
			// The gallery's figure only orders its pictures, and the form says by what.
			if form.Find(`[name="`+name+`"]`).Length() == 0 || name == "dimension" && strings.HasSuffix(address, "/gallery") {
				continue
			}
			tried++
			if heading := site.Get(t, address+"?"+query).Texts("h1")[0]; !strings.Contains(heading, words) {
				t.Errorf("%s?%s is headed %q", address, query, heading)
			}
		}
	}
	if tried < 12 {
		t.Errorf("only %d headings were read", tried)
	}
}

func TestFacetsOfASubset(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	const table = "/api/v1/benchmarks/demo-facets/facets.csv"
	other := site.Get(t, "/api/v1/benchmarks/demo-facets/countries.csv?group=north").Records()[0]["country"]
	scope := board.JoinCountries(list{"NG", other})
	records := site.Get(t, table+"?country="+scope).Records()
	cells := list{"entry", records[1]["entry"], "metric", records[1]["metric"], "dimension", records[1]["dimension"]}
	share := func(query string) float64 { return csvFigure(t, site.Get(t, table+query).Records(), "value", cells...) }
	if got, want := share("?country="+scope), (share("?country=NG")+share("?country="+other))/2; math.Abs(got-want) > 1e-12 {
		t.Errorf("the share in %s is %v, want %v", scope, got, want)
	}
	if records[1]["scope"] != scope || share("?region=africa") == share("") {
		t.Errorf("the scope is %q, or the region is ignored", records[1]["scope"])
	}
	site.Get(t, "/benchmarks/demo-facets/facets?country="+scope).Expect(http.StatusOK, "Country by country", "means over countries")
}

func TestASubsetNeverPassesForTheWhole(t *testing.T) {
	t.Parallel()
	site := groveSite(t)
	for path, column := range map[string]string{
		groveAPI + "/metrics.csv?": "scope", groveAPI + "/compare.csv?": "scope", "/api/v1/entries/{grove}/scores.csv?": "scope",
		groveAPI + "/finding.csv?descriptor=blurred&": "part",
	} {
		scopes := lists.Map(site.Get(t, path+"region=asia").Records(), func(record map[string]string) string { return record[column] })
		for _, scope := range (list{"all", "north", "south", "gap", "FR", "asia", "asia/north", "asia/south", "JP"}) {
			if want := strings.HasPrefix(scope, "asia") || scope == "JP"; slices.Contains(scopes, scope) != want {
				t.Errorf("%s: has the scope %s is %t", path, scope, !want)
			}
		}
	}
	site.Check(t,
		scenario{Path: grove + "?country=GH,NG", Says: list{"This view has only Ghana and Nigeria."}, Lacks: list{"table .south"}},
		scenario{Path: grove + "?region=asia", Says: list{"North and South mean these alone"}, Has: list{"table .south"}},
		scenario{Path: grove + "/gap?country=GH,NG", Says: list{"A gap needs countries of both groups"}},
		scenario{Path: grove + "/gap?country=FR,GH,IN,JP,KR,NG", Says: list{"three countries of the North and three of the South"}},
		scenario{Path: grove + "/method?region=asia", Says: list{"France"}, Omits: list{"each group here"}},
		scenario{Path: grove + "/cite?country=ng&country=Ghana", Says: list{"leaderboard: Mean rating for “Fit” for Ghana and Nigeria", "?country=GH,NG&at=1"}},
		scenario{
			Path: groveAPI + "/leaderboard.md?region=asia", Type: "text/markdown",
			Says: list{"for countries in Asia", "This view has only India, Japan and South Korea"},
		},
		scenario{Path: groveAPI + "/leaderboard?country=NG&region=europe", Type: webtest.JSON, Says: list{"Nigeria is not in Europe."}},
		scenario{Path: grove + "?region=africa&group=north", Says: list{"countries is both in the North and in Africa."}},
	)
}

func TestAThinCountryCountsWhenNamedButNotInARegion(t *testing.T) {
	t.Parallel()
	site := groveSite(t)
	figure := func(query string) float64 {
		return csvFigure(t, site.Get(t, groveAPI+"/leaderboard.csv?"+query).Records(), "value", "model", alder)
	}
	ghana, nigeria, togo := figure("country=GH"), figure("country=NG"), figure("country=TG")
	for query, want := range map[string]float64{"region=africa": (ghana + nigeria) / 2, "country=GH,TG": (ghana + togo) / 2} {
		if got := figure(query); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", query, got, want)
		}
	}
	site.Check(t,
		scenario{Path: grove + "?region=africa", Says: list{"the means leave out 1 with fewer than 2 prompts", "left out: Togo"}},
		scenario{Path: grove + "?region=africa&category=food", Omits: list{"of which only"}},
		scenario{
			Path: grove + "?region=africa&category=dress",
			Says: list{"for countries in Africa (of which only Ghana and Nigeria have enough prompts) in the category “dress”"},
		},
		scenario{Path: grove + "?country=TG&category=food", Says: list{"There are no prompts for Togo in the category “food”"}},
		scenario{Path: grove + "/failures?region=africa", Says: list{"Ghana, Nigeria and Togo", "seen 18 times"}, Omits: list{"leave out"}},
		scenario{Path: grove + "/countries?country=GH,TG", Says: list{"the means include 1"}, Omits: list{"left out"}},
		scenario{Path: grove + "?country=GH,TG&attribute=style:traditional", Says: list{"no such prompts for Togo"}},
	)
	bundle := trees(t, alder)
	bundle.Benchmark.Prompts, bundle.Runs[0].Samples = bundle.Benchmark.Prompts[3:], bundle.Runs[0].Samples[3:]
	bundle.Benchmark.Protocol.MinPrompts = 2
	site.Add(t, bundle)
	page := site.Get(t, "/benchmarks/trees?region=americas").Expect(http.StatusOK, "Too few prompts for a mean")
	site.Get(t, href(t, page, ".notice a")).Expect(http.StatusOK, "50.0%")
}

func TestFormsOfferWhatTheBoardHas(t *testing.T) {
	t.Parallel()
	site := groveSite(t)
	site.Add(t, trees(t, alder))
	for selector, want := range map[string]list{
		`[name="region"] option`: {
			"All regions", "Africa", "Sub-Saharan Africa", "Western Africa", "Asia", "Eastern Asia", "Southern Asia", "Europe", "Western Europe",
		},
		`[name="attribute"] option`: {"All prompts", "Style: Modern", "Style: Traditional"},
	} {
		if got := site.Get(t, grove).Texts(selector); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	const refused = http.StatusBadRequest
	site.Check(t,
		scenario{Path: grove + "/gap", Has: list{`option[value="asia"]`}, Lacks: list{`option[value="africa"]`}},
		scenario{Path: "/benchmarks/trees", Lacks: list{`[name="attribute"]`}},
		scenario{Path: grove + "?region=Western+Africa&attribute=Style:MODERN", Has: list{`[value="western-africa"][selected]`, `[value="style:modern"][selected]`}},
		scenario{Path: grove + "?country=Korea,+Republic+of", Says: list{"for South Korea"}},
		scenario{Path: grove + "?attribute=style", Status: refused, Says: list{"valid: style:modern and style:traditional"}},
		scenario{Path: grove + "?region=oceania", Status: refused, Says: list{`no region "oceania"`, "western-africa"}},
		scenario{Path: grove + "?country=NG,Narnia", Status: refused, Says: list{`no country "Narnia"`, "Ghana (GH)"}},
		scenario{Path: grove + "?country=NG&country=PE", Status: refused, Says: list{`no country "PE"`}},
		scenario{Path: grove + "?region=asia&region=africa", Status: refused, Says: list{"more than once"}},
		// Each of the two models has the finding on every prompt.
		scenario{
			Path: grove + "/failures?country=GH,JP,TG&attribute=style:modern",
			Says: list{"seen 10 times", "Africa (6)", "Asia (4)", "France (4)", "Togo (2)", "Style: Traditional (8)"},
		},
		scenario{Path: grove + "/failures?country=GH,TG&attribute=style:traditional", Has: list{`[value="TG"][checked]`}},
		scenario{Path: grove + "?country=GH,JP", Has: list{`.tabs a[href$="/gap?country=GH,JP"]`, `.tabs a[href$="/countries?country=GH,JP"]`}},
		scenario{Path: grove + "?country=JP&region=asia", Has: list{`.tabs a[href$="/gap?region=asia"]`, `.tabs a[href$="/metrics?country=JP&region=asia"]`}},
	)
}

func TestPromptsGiveTheirInputAndAttributes(t *testing.T) {
	t.Parallel()
	site := groveSite(t)
	restricted := groveBundle(t)
	restricted.Benchmark.ID, restricted.Benchmark.Restricted = "closed", true
	site.Add(t, restricted)
	const closed = "/api/v1/benchmarks/closed"
	site.Check(t,
		scenario{Path: groveAPI + "/prompts", Type: webtest.JSON, Says: list{
			`"attributes":{"style":"modern"},"input":{"credit":"A made-up photographer","url":"https://example.invalid/input.png"}`,
		}},
		scenario{Path: groveAPI + "/prompts.csv", Type: webtest.CSV, Says: list{
			"prompt,country,category,text,value,entries.", ",attributes.style,input.credit,input.url", ",modern,A made-up photographer,https://",
		}},
		scenario{Path: groveAPI, Type: webtest.JSON, Says: list{
			`"regions":["africa","sub-saharan-africa",`, `"attributes":{"style":["modern","traditional"]}`, `"chance":0.25`,
		}},
		scenario{Path: closed + "/prompts", Type: webtest.JSON, Says: list{"FR0"}, Omits: list{"input", "modern"}},
		scenario{Path: closed + "/prompts.csv", Type: webtest.CSV, Says: list{"FR0"}, Omits: list{"input", "modern"}},
	)
}

func TestChoosingSeveralCountriesWithoutJavaScript(t *testing.T) {
	t.Parallel()
	browser, site := webtest.OpenBrowser(t), groveSite(t)
	browse(t, browser, site, []browsed{{path: grove + "?country=GH,JP,TG&attribute=style:modern"}})
	browser.AllowScripts(t, false)
	browser.Emulate(t, phone)
	browser.Load(t, site.URL+grove)
	click := func(selector string) chromedp.Action[chromedp.Void] { return chromedp.Click(chromedp.CSS(selector)) }
	unfold, show := click(".filter-fold > summary"), click(`form.filters [type="submit"]`)
	for _, c := range []struct {
		steps []chromedp.Action[chromedp.Void]
		want  list
	}{
		{[]chromedp.Action[chromedp.Void]{click(".boxes summary"), click(`[value="NG"]`), click(`[value="GH"]`), show}, list{"GH", "NG"}},
		{[]chromedp.Action[chromedp.Void]{show}, list{"GH", "NG"}},
		{[]chromedp.Action[chromedp.Void]{click(".boxes summary"), click(`[value="GH"]`), show}, list{"NG"}},
		{[]chromedp.Action[chromedp.Void]{click(".boxes summary"), click(".boxes legend a")}, nil},
	} {
		status := browser.Follow(t, unfold, chromedp.Steps(c.steps...))
		reached, err := url.Parse(webtest.Run(t, browser, chromedp.Location()))
		if err != nil || status != http.StatusOK || !slices.Equal(reached.Query()["country"], c.want) {
			t.Fatalf("reached %s with status %d, want the countries %q", reached, status, c.want)
		}
	}
}
