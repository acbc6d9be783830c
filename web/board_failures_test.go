package web_test

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/internal/text"
	"cultureboard/web/webtest"
)

const findingNames = "table.findings a.name"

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
