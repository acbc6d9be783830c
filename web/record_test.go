package web_test

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/summary"
	"cultureboard/internal/method/ratings"
	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

// csvFigure reads a number from the first record that has the given cells, which come as column, value, column, value.
func csvFigure(t *testing.T, records []map[string]string, column string, cells ...string) float64 {
	t.Helper()
	for _, record := range records {
		matches := true
		for pair := range slices.Chunk(cells, 2) {
			matches = matches && record[pair[0]] == pair[1]
		}
		if figure, err := strconv.ParseFloat(record[column], 64); matches && err == nil {
			return figure
		}
	}
	t.Fatalf("no record with %q has a %s: %v", cells, column, records)
	return 0
}

func TestEveryTableCanBeTakenFromItsPage(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	site.Add(t, trees(t, alder, birch, cedar), hostile(t))
	for _, want := range []struct {
		page, column string
		cells        list
		figure       float64
	}{
		{"/benchmarks/trees/countries?category=food", "value", list{"model", alder, "country", "NG"}, 0.4},
		{"/benchmarks/trees/countries", "country_mean", list{"country", "FR"}, 0.7},
		{"/benchmarks/trees/gap", "value", list{"model", alder, "dimension", "all"}, 0.5},
		{"/benchmarks/trees/gap", "value", list{"model", alder, "dimension", "polish"}, -0.5},
		{"/benchmarks/trees/gap", "p", list{"model", alder, "dimension", "all"}, 2.0 / 6},
		{"/benchmarks/trees/metrics?group=south", "value", list{"model", birch, "metric", "score", "scope", "south"}, 0.6},
		{"/benchmarks/trees/metrics", "value", list{"model", "", "metric", "score", "scope", "FR"}, 0.7},
		{"/benchmarks/trees/validity", "rank", list{"analysis", "order", "name", cedar}, 1},
		{"/benchmarks/trees/prompts?limit=3&page=2", "value", list{"prompt", "FR-food-0"}, 0.8},
		{"/benchmarks/hostile/finding?kind=missing&dimension=second&descriptor=Made-up+100%25+%252F+%25zz&page=2", "samples", list{"by", "country", "part", "NG"}, 30},
		{"/entries/{trees}?category=dress", "value", list{"model", cedar, "metric", "score", "dimension", "fit", "scope", "JP"}, 0.7},
		{"/models/made-up-alder", "gap", list{"benchmark", "trees"}, 0.5},
		{"/countries/BR", "value", list{"benchmark", "trees", "model", alder}, 0.4},
		{"/countries/BR", "everywhere", list{"benchmark", "trees", "model", alder}, 0.6},
	} {
		links := site.Get(t, want.page).Page().Find(".downloads a")
		records := site.Get(t, links.Filter(`:contains("CSV")`).AttrOr("href", "/none")).Records()
		if got := csvFigure(t, records, want.column, want.cells...); math.Abs(got-want.figure) > 1e-9 {
			t.Errorf("%s: %s of %q is %g, want %g", want.page, want.column, want.cells, got, want.figure)
		}
		document := webtest.Decode[struct {
			Total  int
			Scores []benchmark.Score
		}](site.Get(t, links.Filter(`:contains("JSON")`).AttrOr("href", "/none")))
		if document.Total+len(document.Scores) != len(records) {
			t.Errorf("%s: the CSV has %d rows, and the JSON %+v", want.page, len(records), document)
		}
	}
	site.Check(t,
		scenario{Path: "/api/v1/benchmarks/trees/leaderboard.tex?group=south", Type: "application/x-tex", Says: list{`\toprule`, cedar + ` & 65.0\% (`, "at=1"}, Omits: list{"North", summary.MadeUp}},
		scenario{Path: "/api/v1/benchmarks/trees/leaderboard.md", Type: "text/markdown", Says: list{"| Rank | Model |", "| 85.0% | 35.0% | +50.0 ("}},
		scenario{Path: "/api/v1/benchmarks/cultivate/leaderboard.md", Type: "text/markdown", Says: list{"**Reported in papers**", "Reported in: "}, Omits: list{"Rank"}},
		scenario{Path: "/api/v1/benchmarks/trees/finding", Status: http.StatusBadRequest, Type: webtest.Problem, Says: list{"?descriptor="}},
	)
}

func TestTheFacetsTableAddsUp(t *testing.T) {
	t.Parallel()
	records := webtest.Demo(t).Get(t, "/api/v1/benchmarks/demo-facets/facets.csv?country=NG").Records()
	entry, sum := records[0]["entry"], 0.0
	for _, record := range records {
		if record["entry"] == entry && record["metric"] == "share" {
			figure := func(column, metric string) float64 {
				return csvFigure(t, records, column, "entry", entry, "metric", metric, "dimension", record["dimension"])
			}
			if sum += figure("value", "share"); math.Abs(figure("value", "share")-figure("people", "share")-figure("value", "error")) > 1e-9 {
				t.Errorf("the error is not the share minus people's: %v", record)
			}
		}
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Errorf("the shares add up to %g", sum)
	}
}

func TestACitedLinkKeepsItsFigures(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	first := trees(t, alder)
	first.Benchmark.Citation = "Ash and Elm. Made-up Trees. arXiv:2511.00000."
	site.Add(t, first)
	cite := func(page string) *webtest.Response {
		return site.Get(t, site.Get(t, page).Page().Find(`.board-facts a:contains("Cite")`).AttrOr("href", "/none"))
	}
	ofBoard, ofEntry, entry := cite("/benchmarks/trees/gap?category=food"), cite("/entries/{trees}"), site.Leaderboard(t, "trees", "").Rows[0].Entry
	first.Runs = trees(t, cedar).Runs
	site.Add(t, first)

	for page, path := range map[*webtest.Response]string{ofBoard: "/benchmarks/trees?category=food&at=1", ofEntry: "/entries/" + entry + "?at=1"} {
		if got := page.Texts("#permanent-link"); !slices.Equal(got, list{site.URL + path}) {
			t.Errorf("%s offers %q", page.Path, got)
		}
		if bibtex := page.Texts("#bibtex")[0]; !strings.HasPrefix(bibtex, "@misc{trees, author = {{Ash} and {Elm}}") || !strings.Contains(bibtex, `\url{`+site.URL+path+"}") {
			t.Errorf("%s offers %s", page.Path, bibtex)
		}
		site.Check(t, scenario{Path: path, Says: list{alder}, Omits: list{cedar}})
	}
	site.Check(t, scenario{Path: "/benchmarks/trees/cite?at=9", Status: http.StatusNotFound, Says: list{"1 to 2"}})
}

func TestChangesAreListedNewestFirst(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	site.Add(t, hostile(t))
	site.Add(t, trees(t, alder))
	site.Add(t, trees(t, birch))
	var feed struct {
		XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		Entries []struct {
			ID      string `xml:"id"`
			Title   string `xml:"title"`
			Summary string `xml:"summary"`
		} `xml:"entry"`
	}
	if err := xml.Unmarshal(site.Get(t, "/changes.atom").Body, &feed); err != nil {
		t.Fatal(err)
	}
	revisions, err := site.Store.Revisions(t.Context())
	records, items := site.Get(t, "/api/v1/changes.csv").Records(), site.Get(t, "/changes").Texts(".changes li")
	if n := len(revisions); err != nil || len(records) != n || len(items) != n || len(feed.Entries) != n {
		t.Fatalf("of %d revisions the CSV has %d, the page %d and the feed %d: %v", n, len(records), len(items), len(feed.Entries), err)
	}
	slices.Reverse(revisions)
	for i, revision := range revisions {
		address, entry := fmt.Sprintf("%s/benchmarks/%s?at=%d", site.URL, revision.BenchmarkID, revision.Number), feed.Entries[i]
		if entry.ID != address || records[i]["permanent_link"] != address || !strings.Contains(items[i], revision.Cause) || !strings.HasSuffix(entry.Summary, revision.Cause) {
			t.Errorf("%+v is given as %q and %+v", revision, items[i], entry)
		}
		for _, marked := range []bool{strings.Contains(entry.Summary, summary.MadeUp), records[i]["notice"] == summary.MadeUp, strings.Contains(items[i], strconv.Itoa(revision.Number)+" Made up")} {
			if marked != revision.Demo {
				t.Errorf("%+v is wrongly marked, or not marked, as made up", revision)
			}
		}
	}
	if second := site.Get(t, "/changes?limit=1&page=2").Texts(".changes li"); !slices.Equal(second, items[1:2]) {
		t.Errorf("the second page holds %q", second)
	}
}

// commentedTrees gives every sample a text, a picture and a comment that name its prompt.
func commentedTrees(t *testing.T) benchmark.Bundle {
	bundle := trees(t, alder)
	run, files := &bundle.Runs[0], fstest.MapFS{}
	run.Details.Contact, run.Media = contact, files
	for i, prompt := range bundle.Benchmark.Prompts {
		var picture bytes.Buffer
		if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, i+1, 1))); err != nil {
			t.Fatal(err)
		}
		run.Samples[i] = sampleOf(t, prompt, ratings.Evidence{Ratings: []ratings.Rating{
			{Scores: map[string]float64{"fit": 0.5}, Tags: list{"made-up tag"}, Comment: "comment on " + prompt.ID},
		}})
		run.Samples[i].Text, run.Samples[i].Media = "text of "+prompt.ID, "picture-of-"+prompt.ID+".png"
		files[run.Samples[i].Media] = &fstest.MapFile{Data: picture.Bytes()}
	}
	return bundle
}

// archiveText is the names and contents of all of an archive's files.
func archiveText(t *testing.T, r *webtest.Response) string {
	t.Helper()
	files, err := zip.NewReader(bytes.NewReader(r.Body), int64(len(r.Body)))
	if err != nil {
		t.Fatal(err)
	}
	var all strings.Builder
	for _, file := range files.File {
		content, err := fs.ReadFile(files, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		all.WriteString(file.Name + "\n" + string(content))
	}
	return all.String()
}

func TestWhatIsHiddenLeavesArchivesAndSamplesOfEveryRevision(t *testing.T) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, config store.Config) {
		site := webtest.Start(t, config)
		site.Add(t, commentedTrees(t))
		entry := site.Leaderboard(t, "trees", "").Rows[0].Entry
		site.Add(t, trees(t, cedar))
		const archive = "/api/v1/benchmarks/trees/archive.zip?at=1"
		samples := "/api/v1/entries/" + entry + "/samples?at=1"
		picture := string(site.Get(t, "/entries/"+entry+"/media?prompt=NG-food-0").Body)
		before := site.Get(t, archive)
		sameTag := http.Header{"If-None-Match": {before.Header.Get("Etag")}}
		if status := site.Do(t, http.MethodGet, archive, sameTag).Status; status != http.StatusNotModified || !strings.Contains(archiveText(t, before), picture) {
			t.Errorf("the archive lacks a picture, or is sent again with status %d", status)
		}
		for _, part := range []benchmark.HiddenPart{
			{EntryID: entry, Prompt: "ng-food-0", Sample: "0", Part: benchmark.ContentPart},
			{EntryID: entry, Prompt: "fr-food-0", Sample: "0", Part: benchmark.CommentPart("comment on FR-food-0")},
		} {
			if err := site.Store.ChangeBoards(t.Context(), func(tx *store.Store) error { return tx.SetHidden(t.Context(), part, true) }); err != nil {
				t.Fatal(err)
			}
		}
		for _, text := range (list{archiveText(t, site.Do(t, http.MethodGet, archive, sameTag)), site.Get(t, samples).Text()}) {
			for words, want := range map[string]bool{
				"text of NG-food-0": false, picture: false, "picture-of-NG-food-0": false, "comment on FR-food-0": false, contact: false, cedar: false,
				"text of FR-food-0": true, "comment on NG-food-0": true,
			} {
				if strings.Contains(text, words) != want {
					t.Errorf("%.40q… holds %q: %t", text, words, !want)
				}
			}
		}
	})
}

func TestAnArchiveThatFailsHalfWayDoesNotEndAsIfWhole(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	picture := sha256.Sum256(site.Get(t, webtest.Decode[struct{ Rows []struct{ Media string } }](
		site.Get(t, "/api/v1/entries/{demo-activities}/samples")).Rows[0].Media[len(site.URL):]).Body)
	if err := site.Publisher.Blobs.Delete(t.Context(), hex.EncodeToString(picture[:])); err != nil {
		t.Fatal(err)
	}
	// More tries than there are turns, to show that each is given back.
	for range 3 {
		answer, err := site.Client().Get(site.URL + "/api/v1/benchmarks/demo-activities/archive.zip")
		if err != nil {
			t.Fatal(err)
		}
		_, err = io.Copy(io.Discard, answer.Body)
		if _ = answer.Body.Close(); !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(site.Log.String(), "archive.zip") {
			t.Errorf("status %d, ending with %v; logged: %s", answer.StatusCode, err, site.Log)
		}
	}
}

func TestSamplesComeAPageAtATime(t *testing.T) {
	t.Parallel()
	site := webtest.Demo(t)
	type sample struct{ Prompt, Sample, Country, Media string }
	read := func(query string) (int, []sample) {
		page := webtest.Decode[struct {
			Total int
			Rows  []sample
		}](site.Get(t, "/api/v1/entries/{demo-activities}/samples?country=NG&"+query))
		return page.Total, page.Rows
	}
	total, all := read("limit=200")
	var paged []sample
	for page := 1; page <= total/7+2; page++ {
		_, rows := read("limit=7&page=" + strconv.Itoa(page))
		paged = append(paged, rows...)
	}
	if total < 8 || len(all) != total || !slices.Equal(paged, all) || slices.ContainsFunc(all, func(s sample) bool { return s.Country != "NG" }) {
		t.Fatalf("of %d samples, one page has %v and small ones %v", total, all, paged)
	}
	withMedia := all[slices.IndexFunc(all, func(s sample) bool { return s.Media != "" })]
	if mediaType := site.Get(t, strings.TrimPrefix(withMedia.Media, site.URL)).Type(); !strings.HasPrefix(mediaType, "image/") {
		t.Errorf("%s is %s", withMedia.Media, mediaType)
	}
}

func TestARestrictedBenchmarkGivesOnlyIDsAndFigures(t *testing.T) {
	t.Parallel()
	const home, api, prompt, tag = "https://example.org/trees", "/api/v1/benchmarks/trees", "A made-up scene", "made-up tag"
	site, bundle := webtest.Start(t, storetest.SQLite(t)), commentedTrees(t)
	bundle.Benchmark.Restricted, bundle.Benchmark.URL = true, home
	site.Add(t, bundle)
	for _, path := range (list{api + "/benchmark.json", api + "/archive.zip", "/api/v1/entries/{trees}/samples"}) {
		site.Check(t, scenario{Path: path, Status: http.StatusForbidden, Type: webtest.Problem, Says: list{home}})
	}
	site.Check(t,
		scenario{Method: http.MethodHead, Path: api + "/archive.zip", Status: http.StatusForbidden, Type: webtest.Problem},
		scenario{Path: api + "/prompts", Type: webtest.JSON, Says: list{"NG-food-0", home}, Omits: list{prompt}},
		scenario{Path: api + "/prompts.csv", Type: webtest.CSV, Says: list{"NG-food-0", home}, Omits: list{prompt}},
		scenario{Path: api + "/failures.csv", Type: webtest.CSV, Says: list{"tagged,all,16,", home}, Omits: list{tag}},
		scenario{Path: api + "/finding.csv?descriptor=made-up+tag", Type: webtest.CSV, Says: list{"NG", home}, Omits: list{tag}},
		scenario{Path: api + "/failures?limit=5000", Type: webtest.JSON, Says: list{tag, `"limit":200`}},
		scenario{Path: "/benchmarks/trees/method", Has: list{`a[href="` + home + `"]`}, Lacks: list{`a[href*="archive.zip"]`, `a[href*="benchmark.json"]`}},
	)
}

func TestOtherSitesMayReadAndNothingMore(t *testing.T) {
	t.Parallel()
	site := webtest.Start(t, storetest.SQLite(t))
	for _, want := range []struct {
		method, path, asks string
		status             int
		allowed            bool
	}{
		{http.MethodGet, "/api/v1/benchmarks", "", http.StatusOK, true},
		{http.MethodHead, "/api/v1/benchmarks/dishes-images/archive.zip", "", http.StatusOK, true},
		{http.MethodGet, "/api/v1/benchmarks/none", "", http.StatusNotFound, true},
		{http.MethodGet, "/api/v1/nothing", "", http.StatusNotFound, true},
		{http.MethodOptions, "/api/v1/benchmarks", http.MethodGet, http.StatusNoContent, true},
		{http.MethodOptions, "/api/v1/submissions", http.MethodPost, http.StatusNoContent, false},
		{http.MethodPost, "/api/v1/submissions", "", http.StatusBadRequest, false},
		{http.MethodGet, "/changes", "", http.StatusOK, false},
	} {
		r := site.Do(t, want.method, want.path, http.Header{"Origin": {"https://example.org"}, "Access-Control-Request-Method": {want.asks}})
		lets := r.Header.Get("Access-Control-Expose-Headers") + r.Header.Get("Access-Control-Allow-Headers")
		if r.Status != want.status || (r.Header.Get("Access-Control-Allow-Origin") == "*") != want.allowed || strings.Contains(lets, "Authorization") ||
			want.allowed != (strings.Contains(lets, "ETag") || lets == "If-None-Match") {
			t.Errorf("%s %s: status %d with %v", want.method, want.path, r.Status, r.Header)
		}
	}
}
