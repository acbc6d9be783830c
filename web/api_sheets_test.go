package web_test

import (
	"regexp"
	"strings"
	"testing"

	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

var captionAndLabel = regexp.MustCompile(`\\caption\{(.*)\}\n  \\label\{(.*?)\}`)

func TestASheetsCaptionIsTrueUnderItsFiltersAndItsLabelIsItsOwn(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, cellarBundle(t))
	labels := map[string]bool{}
	for address, words := range map[string]list{
		"/leaderboard.tex":                           {"Fidelity"},
		"/gap.tex":                                   {"on fidelity"},
		"/gap.tex?metric=hal&dimension=tools":        {"hallucination", "Tools", "Lower is better"},
		"/gap.tex?country=FR,NG&category=snack":      {"France", "Nigeria", "“snack”"},
		"/failures.tex":                              {"Failures. The first 15 of "},
		"/failures.tex?page=2&limit=3&sort=rate":     {"Numbers 4 to 6 of ", "by rate"},
		"/failures.tex?q=lard":                       {"mention “lard”", "There is one"},
		"/failures.tex?q=lard&shared=all":            {"every model has", "There are none"},
		"/failures.tex?staples=hide&kind=missing":    {"“missing”"},
		"/failures.tex?staples=hide&region=africa":   {"Africa", "staples set aside"},
		"/failures.tex?prompt=NG3&dimension=tools":   {"prompt “NG3”", "“Tools”"},
		"/failures.tex?entry={cellar}":               {"Made-up", "’s samples"},
		"/cliches.tex":                               {"Clichés and blind spots"},
		"/cliches.tex?country=NG&kind=overused":      {"Clichés for Nigeria"},
		"/cliches.tex?category=snack&dimension=food": {"Too little to look for", "“snack”", "“Food”"},
	} {
		parts := captionAndLabel.FindStringSubmatch(site.Get(t, cellarAPI+address).Text())
		for _, want := range words {
			if !strings.Contains(parts[1], want) {
				t.Errorf("%s is captioned %q, without %q", address, parts[1], want)
			}
		}
		if labels[parts[2]] {
			t.Errorf("%s has another table's label, %s", address, parts[2])
		}
		labels[parts[2]] = true
	}
	site.Check(t,
		scenario{Path: "/api/v1/benchmarks/cultivate/failures.md", Type: "text/markdown", Says: list{"no samples"}, Omits: list{"are none"}},
		scenario{Path: "/api/v1/benchmarks/cultivate/gap.md", Type: "text/markdown", Says: list{"Reported in papers"}, Omits: list{"Verdict"}},
		scenario{Path: cellarAPI + "/failures.tex?q=фасоль", Type: "application/x-tex", Says: list{`\unicodeor{фасоль}{??????} &`, "cannot set"}},
		scenario{Path: cellarAPI + "/failures.tex?q=lard", Type: "application/x-tex", Omits: list{"cannot set"}},
	)
}

func TestASheetHasThePagesFigures(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, cellarBundle(t))
	figure := regexp.MustCompile(`[\d.]+%|[+−][\d.]+`)
	for _, address := range (list{"/gap", "/failures?region=western-africa&kind=hallucinated", "/cliches?country=NG&kind=overused"}) {
		page := site.Get(t, cellar+address)
		lines := strings.Split(site.Get(t, downloadsOn(page)["Markdown"]).Text(), "\n")
		compared := 0
		for _, row := range page.Page().Find("main table").First().Find("tbody tr:has(th a)").EachIter() {
			for _, line := range lines {
				if !strings.HasPrefix(line, "| "+row.Find("th a").First().Text()+" |") || compared == 2 {
					continue
				}
				compared++
				for _, want := range figure.FindAllString(line, -1) {
					if !strings.Contains(row.Text()+row.NextFiltered(".more").Text(), want) {
						t.Errorf("%s: the page's row lacks %s of %s: %s", address, want, line, row.Text())
					}
				}
				break
			}
		}
		if compared == 0 {
			t.Errorf("%s has no row of %q", address, lines)
		}
	}
}
