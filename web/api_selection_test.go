package web_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"cultureboard/internal/route"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

// tablePages lists a board's pages that have a table, from the routes of the API, so that it has any that is added later.
func tablePages(t *testing.T, site *webtest.Site) (pages list) {
	operations := contractOf(t, site).operations
	for name := range operations {
		page, isOfBoard := strings.CutPrefix(name, "GET /benchmarks/{benchmark}/")
		if _, hasCSV := operations[name+".csv"]; isOfBoard && hasCSV {
			pages = append(pages, page)
		}
	}
	slices.Sort(pages)
	return pages
}

// downloadsOn gives the links under a page's table, by their labels.
func downloadsOn(page *webtest.Response) map[string]string {
	links := map[string]string{}
	for _, link := range page.Page().Find(".downloads a").EachIter() {
		if label := strings.TrimSpace(link.Text()); links[label] == "" {
			links[label] = link.AttrOr("href", "")
		}
	}
	return links
}

// expectSameRows holds each number and text of the JSON to the CSV's cell, and gives the CSV's records.
func expectSameRows(t *testing.T, site *webtest.Site, links map[string]string) []map[string]string {
	t.Helper()
	records := site.Get(t, links["CSV"]).Records()
	document := webtest.Decode[struct{ Rows, Scores []map[string]json.RawMessage }](site.Get(t, links["JSON"]))
	rows := slices.Concat(document.Rows, document.Scores)
	if len(rows) != len(records) {
		t.Errorf("%s has %d rows, and the CSV %d", links["JSON"], len(rows), len(records))
		return records
	}
	for i, row := range rows {
		for name, value := range row {
			var words string
			if number, err := strconv.ParseFloat(string(value), 64); err == nil {
				words = strconv.FormatFloat(number, 'g', -1, 64)
			} else if moment := (time.Time{}); json.Unmarshal(value, &moment) == nil && !moment.IsZero() {
				words = moment.Format(time.RFC3339)
			} else if json.Unmarshal(value, &words) == nil {
				words = text.Defuse(words)
			} else {
				continue
			}
			if records[i][name] != words {
				t.Errorf("%s, row %d: %s is %s, and in the CSV %q", links["JSON"], i, name, value, records[i][name])
				return records
			}
		}
	}
	return records
}

func TestEveryDownloadHasThePagesRowsAndSaysWhereTheyComeFrom(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	seen, longest := map[string]bool{}, 0
	pages := tablePages(t, site)
	for _, id := range (list{"demo-activities", "demo-expectations", "demo-facets"}) {
		models := site.Leaderboard(t, id, "").Models()
		query := url.Values{"region": {"Asia"}, "limit": {"2"}}
		for _, failure := range site.Get(t, route.TablePath(id, route.Failures)+".csv?region=asia&limit=1").Records() {
			query.Set("descriptor", failure["descriptor"])
		}
		for _, page := range pages {
			address := strings.TrimSuffix("/benchmarks/"+id+"/"+page, "/leaderboard") + "?" + query.Encode()
			links := downloadsOn(site.Do(t, "GET", address, nil))
			if links["CSV"] == "" {
				continue
			}
			records := expectSameRows(t, site, links)
			if len(records) == 0 {
				continue
			}
			seen[page], longest = true, max(longest, len(records))
			if records[0]["benchmark"] != id || records[0]["revision"] == "" || records[0]["version"] == "" {
				t.Errorf("%s does not name its revision: %v", links["CSV"], records[0])
			}
			if page == "versions" {
				continue
			}
			revision := records[0]["revision"]
			wants := map[string]list{
				"CSV": {"region=asia"}, "JSON": {`"region":"asia"`, `"revision":` + revision},
				"LaTeX": {"Asia", "revision " + revision}, "Markdown": {"Asia", "revision " + revision},
			}
			if page == "validity" { // it takes no filter, and must not claim one
				wants = map[string]list{"CSV": nil, "JSON": {`"filters":{}`}}
			}
			for format, want := range wants {
				if links[format] == "" {
					continue
				}
				file := site.Get(t, links[format]).Expect(200, want...).Text()
				if !slices.ContainsFunc(models, func(model string) bool { return strings.Contains(file, model) }) {
					t.Errorf("%s names no model", links[format])
				}
			}
		}
	}
	for _, page := range pages {
		if !seen[page] {
			t.Errorf("%s was never seen to offer its table", page)
		}
	}
	if longest <= 50 {
		t.Errorf("the longest table has %d rows, which one page of JSON holds anyway", longest)
	}
	for _, page := range (list{"/entries/{demo-activities}?region=asia", "/countries/NG"}) {
		if records := expectSameRows(t, site, downloadsOn(site.Get(t, page))); records[0]["model"] == "" || records[0]["revision"] == "" {
			t.Errorf("%s gives %v", page, records[0])
		}
	}
	expectSameRows(t, site, downloadsOn(site.Get(t, route.Changes)))
}

func TestReleasedColumnsStayInTheirOrder(t *testing.T) {
	t.Parallel()
	site := groveSite(t)
	rows := site.Leaderboard(t, "grove", "").Rows
	ids := slices.Sorted(slices.Values(list{rows[0].Entry, rows[1].Entry}))
	for table, released := range map[string]string{
		"compare":  "a,b,metric,dimension,scope,a_value,b_value,value,low,high,",
		"prompts":  fmt.Sprintf("prompt,country,category,text,value,entries.%s,entries.%s,attributes.style,input.credit,input.url,", ids[0], ids[1]),
		"failures": "kind,dimension,descriptor,samples,rate,chances,entries,log_odds,share_here,share_elsewhere,country,",
	} {
		if file := site.Get(t, groveAPI+"/"+table+".csv").Text(); !strings.HasPrefix(file, released) {
			t.Errorf("%s.csv starts with %.300s", table, file)
		}
	}
	prompt := site.Get(t, groveAPI+"/prompts.csv").Records()[0]
	for _, row := range rows {
		if byName := prompt["entries_by_model."+row.Model]; byName == "" || byName != prompt["entries."+row.Entry] {
			t.Errorf("%s has no column of its own in %v", row.Model, prompt)
		}
	}
	if records := site.Get(t, groveAPI+"/leaderboard.csv").Records(); len(records) != 2 || records[1]["baseline"] != "0.25" {
		t.Errorf("the leaderboard is %v", records)
	}
}
