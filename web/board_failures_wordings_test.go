package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

const larderFailures = "/benchmarks/larder/failures"

// larder has ten prompts in each of three countries. The first of each lists salt, which makes it a staple, and Nigeria's
// second lists red onion. Every model adds salt everywhere, and okra in Ghana. The first also adds onions in Nigeria,
// twice over in five prompts, and okra once in France.
func larder(t *testing.T, models ...string) *webtest.Site {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "larder", Version: "1", Title: "Larder (made up)", Modality: "text", Method: "descriptors",
		Dimensions: []benchmark.Dimension{{ID: "food"}},
	}
	for _, country := range (list{"FR", "GH", "NG"}) {
		for n := range 10 {
			references := list{"rice"}
			if n == 0 {
				references = append(references, "salt")
			} else if n == 1 && country == "NG" {
				references = append(references, "red onion")
			}
			b.Prompts = append(b.Prompts, benchmark.Prompt{
				ID: fmt.Sprint(country, n), Country: country, Text: "A made-up dish", References: map[string][]string{"food": references},
			})
		}
	}
	bundle := benchmark.Bundle{Benchmark: b}
	for m, model := range models {
		run := benchmark.Run{Details: benchmark.Details{Model: model}}
		for _, prompt := range b.Prompts {
			said := list{"rice", "salt"}
			if prompt.Country == "GH" || m == 0 && prompt.ID == "FR0" {
				said = append(said, "okra")
			}
			if m == 0 && prompt.Country == "NG" {
				said = append(said, "onions")
			}
			if m == 0 && prompt.ID >= "NG5" {
				said = append(said, "onion")
			}
			run.Samples = append(run.Samples, sampleOf(t, prompt, descriptors.Evidence{Descriptors: map[string][]string{"food": said}}))
		}
		bundle.Runs = append(bundle.Runs, run)
	}
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, bundle)
	return site
}

func expectTexts(t *testing.T, page *webtest.Response, selector string, want ...string) {
	t.Helper()
	if got := page.Texts(selector); !slices.Equal(got, want) {
		t.Errorf("%s has %q in %s, want %q", page.Path, got, selector, want)
	}
}

func TestPagesMergeWordingsAndSetStaplesAsideWhileProgramsAndCitationsDoNot(t *testing.T) {
	t.Parallel()
	site := larder(t, alder, birch)
	merged, exact := list{"okra", "onions", "red onion"}, list{"salt", "okra", "onions", "onion", "red onion"}
	page := site.Get(t, larderFailures)
	expectTexts(t, page, findingNames, merged...)
	expectTexts(t, page, "h1", "“okra” (hallucinated) is the commonest failure, staples aside")
	expectTexts(t, site.Get(t, larderFailures+"?at=1"), findingNames, exact...)
	switched := site.Get(t, href(t, site.Get(t, href(t, page, `.wordings a[href*="staples=show"]`)), `.wordings a[href*="wordings=exact"]`))
	expectTexts(t, switched, findingNames, exact...)
	for address, want := range map[string]list{"/api/v1" + larderFailures + ".csv": exact, href(t, page, `a[href*="failures.csv"]`): merged} {
		var got list
		for _, record := range site.Get(t, address).Records() {
			got = append(got, record["descriptor"])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", address, got, want)
		}
	}

	searched := site.Get(t, larderFailures+"?q=salt&staples=hide").Expect(200, "“salt” is set aside as a staple")
	expectTexts(t, site.Get(t, href(t, searched, `.wordings a[href*="staples=show"]`)), findingNames, "salt")

	onion := site.Get(t, href(t, site.Get(t, larderFailures+"?q=onion&kind=hallucinated&country=NG"), findingNames))
	expectTexts(t, onion, "h1", "“onions”, in any wording, is hallucinated in 9 of 18 samples for Nigeria")
	expectTexts(t, onion, "#wordings a", "onions 9", "onion 5")
	expectTexts(t, site.Get(t, href(t, onion, "#wordings li:last-child a")), "h1", "“onion” is hallucinated in 5 of 18 samples for Nigeria")
	if samples := len(onion.Texts(".gallery a.name")); samples != 9 {
		t.Errorf("the merged finding shows %d samples", samples)
	}
}

func TestACitedListStaysMergedThroughEveryLink(t *testing.T) {
	t.Parallel()
	site := larder(t, alder, birch)
	cited := href(t, site.Get(t, larderFailures+"?kind=hallucinated"), `a[href*="/failures?"][href*="at=1"]:not([href*="/cite"])`)
	isOnward := func(r *webtest.Response) bool {
		address, _ := url.Parse(r.Path)
		return address.Query().Has("at") && !strings.Contains(r.Path, "=exact") && !strings.Contains(r.Path, "=show")
	}
	listsFindings := regexp.MustCompile(`^/(benchmarks/larder/(failures|finding|compare|prompts/\w+)|entries/\w+)\?`)
	lists := 0
	for _, r := range site.Follow(t, cited, isOnward) {
		if !isOnward(r) || r.Type() != webtest.HTML {
			continue
		}
		if notes := r.Texts(".wordings"); len(notes) > 0 {
			lists++
			if !strings.Contains(notes[0], "count as one") || strings.Contains(notes[0], "included") {
				t.Errorf("%s says %q", r.Path, notes[0])
			}
		}
		// The walk takes only a few links of each shape, so all of them are read too.
		for _, link := range r.Page().Find(`a[href*="at=1"]:not([href*="wordings="])`).EachIter() {
			if to := link.AttrOr("href", ""); listsFindings.MatchString(to) {
				t.Fatalf("%s leads to %s", r.Path, to)
			}
		}
	}
	if lists < 6 {
		t.Errorf("only %d lists were reached from %s", lists, cited)
	}
}

func TestWhatAllModelsShareInARegionStandsBesideTheNorth(t *testing.T) {
	t.Parallel()
	site := larder(t, alder, birch)
	const query = "?kind=hallucinated&region=western-africa&shared=all"
	page := site.Get(t, larderFailures+query)
	expectTexts(t, page, "h1",
		"Both models share 1 failure of the kind “hallucinated” for countries in Western Africa, set here against the North, staples aside")
	expectTexts(t, page, `select[name="shared"] [selected]`, "Every model")
	expectTexts(t, page, `select[name="region"] [selected]`, "Western Africa")
	expectTexts(t, page, "table.findings tbody a", "okra", "20", "50.0%", "5.0%", "50.0%", "50.0%")
	expectTexts(t, site.Get(t, href(t, page, ".against a")), "h1", "“okra” is hallucinated in 1 of 20 samples for the North")
	okra := site.Get(t, "/api/v1"+larderFailures+".csv"+query+"&staples=hide").Records()[0]
	if got := (list{okra["against"], okra["against_samples"], okra["against_chances"], okra["against_rate"]}); !slices.Equal(got, list{"north", "1", "20", "0.05"}) {
		t.Errorf("the CSV has %q", okra)
	}
	none := site.Get(t, larderFailures+"?shared=all&country=FR&staples=hide").
		Expect(200, "The two models share no failures for France, staples aside")
	expectTexts(t, none, `select[name="shared"] option`, "Any model", "Every model")
	site.Get(t, "/benchmarks/larder?shared=email").Expect(200)
	site.Do(t, http.MethodGet, larderFailures+"?shared=email", nil).Expect(400, "valid: all")
}

func TestARowHasEachModelsOwnRateAndOneCountrysFiguresOnly(t *testing.T) {
	t.Parallel()
	site := larder(t, alder, birch)
	page := site.Get(t, larderFailures+"?q=onions")
	expectTexts(t, page, "td.own", "31.0% 9 of 29", "0.0% 0 of 29")
	expectTexts(t, site.Get(t, href(t, page, "td.own a")), "h1", "“onions”, in any wording, is hallucinated in 9 of 29 samples from "+alder)

	// Okra has 21 samples on the board, and 20 in Ghana.
	const query = "?q=okra&sort=distinctive"
	expectTexts(t, site.Get(t, larderFailures+query), `table.findings a[href$="#samples"], td.own`, "20", "100.0% 10 of 10", "100.0% 10 of 10")
	okra, id := site.Get(t, "/api/v1"+larderFailures+".csv"+query).Records()[0], site.Leaderboard(t, "larder", "").Rows[0].Entry
	got := list{okra["country"], okra["country_samples"], okra["country_chances"], okra["samples"], okra["chances"], okra["entry_chances."+id]}
	if !slices.Equal(got, list{"GH", "20", "20", "21", "60", "30"}) {
		t.Errorf("the CSV has %q", okra)
	}

	many := larder(t, alder, birch, cedar, "Made-up Elm", "Made-up Fir", "Made-up Gum").Get(t, larderFailures+"?q=onions")
	expectTexts(t, many, `a[href$="#models"], td.own`, "1 of 6", "0.0%", "31.0% 9 of 29 "+alder)
}

func TestOnTheDishesOnionIsOneRowAndSaltIsSetAside(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, slices.DeleteFunc(webtest.Dishes(t), func(bundle benchmark.Bundle) bool { return bundle.Benchmark.ID != "dishes-text" })...)
	const failures = "/benchmarks/dishes-text/failures"
	if first := site.Get(t, failures).Texts(findingNames); len(first) != 50 || slices.Contains(first, "salt") || !slices.Contains(first[:5], "cumin") {
		t.Errorf("the first page has %q", first)
	}
	page := site.Get(t, failures+"?country=NG&kind=hallucinated&q=onion&staples=show")
	names := page.Texts(findingNames)
	if names[0] != "onions" || slices.Contains(names, "onion") {
		t.Errorf("Nigeria's onions are %q", names)
	}
	site.Get(t, href(t, page, findingNames)).Expect(200, "is hallucinated in 517 of 583 samples for Nigeria")
}

func TestStaplesAreShownToASearchToDistinctiveAndWhereThereIsNothingElse(t *testing.T) {
	t.Parallel()
	site := larder(t, alder, birch)
	for _, query := range (list{"?q=salt", "?sort=distinctive", "?prompt=FR1"}) {
		page := site.Get(t, larderFailures+query)
		if !slices.Contains(page.Texts(findingNames), "salt") {
			t.Errorf("%s lists %q", query, page.Texts(findingNames))
		}
		site.Get(t, href(t, page, `a[href*="failures.csv"]`)).Expect(http.StatusOK, ",salt,")
		if sticks := page.Texts(`.tabs a[href*="staples="], .filter-actions a[href*="staples="], input[name="staples"]`); len(sticks) > 0 {
			t.Errorf("%s carries the staples on, in %q", query, sticks)
		}
		if hidden := site.Get(t, larderFailures+query+"&staples=hide").Texts(findingNames); slices.Contains(hidden, "salt") {
			t.Errorf("%s with staples=hide lists %q", query, hidden)
		}
	}
	site.Get(t, larderFailures+"?region=western-africa").
		Expect(http.StatusOK, "“salt” (hallucinated in 100.0% against 100.0% in the North) is set aside", "are from Ghana (10) and Nigeria (10)")
}
