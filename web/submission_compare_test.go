package web_test

import (
	"bytes"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/export"
	"cultureboard/internal/store/storetest"
	"cultureboard/web/webtest"
)

func comparePage(sub webtest.Submission, pasted ...string) string {
	return "/submissions/" + sub.ID + "/compare?token=" + sub.Token + "&other_links=" + url.QueryEscape(strings.Join(pasted, " "))
}

// checkpoint is the cellar's first run, with a word of its own in place of lard.
func checkpoint(t *testing.T, word string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := benchmark.WriteResults(&file, cellarBundle(t).Runs[0].Samples); err != nil {
		t.Fatal(err)
	}
	return bytes.ReplaceAll(file.Bytes(), []byte("lard"), []byte(word))
}

func cellarSite(t *testing.T) *webtest.FullSite {
	t.Helper()
	site := webtest.StartFull(t, storetest.SQLite(t))
	site.Add(t, cellarBundle(t))
	return site
}

// sendForm gives the address that a browser without scripts asks for, with some fields changed, as names and values in turn.
func sendForm(t *testing.T, page *webtest.Response, selector string, changes ...string) string {
	t.Helper()
	form, query := page.Page().Find(selector).First(), url.Values{}
	if form.Length() == 0 {
		t.Fatalf("%s has no %s", page.Path, selector)
	}
	form.Find("input[type=hidden], input[type=text], input[checked], select").Each(func(_ int, field *goquery.Selection) {
		name, value := field.AttrOr("name", ""), field.AttrOr("value", "")
		if field.Is("select") {
			value = field.Find("option[selected]").AttrOr("value", field.Find("option").AttrOr("value", ""))
		}
		if at := slices.Index(changes, name); at >= 0 && !field.Is("[type=hidden]") {
			value = changes[at+1]
		}
		query.Add(name, value)
	})
	return form.AttrOr("action", "") + "?" + query.Encode()
}

const pasteForm, rivalForm = "form.compare-with:has(input[type=text])", "form.compare-with:has(select)"

func linksOn(page *webtest.Response) []string {
	return page.Page().Find("a[href]").Map(func(_ int, a *goquery.Selection) string { return a.AttrOr("href", "") })
}

type differences struct{ Rows []export.DifferenceRow }

func TestAPrivateComparisonHasTheFiguresThatItGetsInPublic(t *testing.T) {
	t.Parallel()
	site := cellarSite(t)
	first, second := site.InReview(t, "cellar", cedar, checkpoint(t, "rice")), site.InReview(t, "cellar", "=Made-up Dogwood", checkpoint(t, "tallow"))
	rival := site.Leaderboard(t, "cellar", "").Rows[1].Entry
	withSecond := webtest.Bearer(first.Token)
	withSecond.Set("Other-Links", site.URL+second.Page())
	const filters = "group=south&category=lunch"
	ofRival := webtest.Decode[differences](site.Do(t, http.MethodGet, first.API()+"/compare?"+filters+"&b="+rival, withSecond).Expect(http.StatusOK))
	ofSecond := webtest.Decode[differences](site.Do(t, http.MethodGet, first.API()+"/compare?"+filters, withSecond).Expect(http.StatusOK))
	page := site.Get(t, comparePage(first, second.Page())+"&"+filters).Expect(http.StatusOK)
	file := site.Get(t, href(t, page, `.downloads a[href*=".csv"]`)).Expect(http.StatusOK)
	if rows := file.Records(); len(rows) != len(ofSecond.Rows) || rows[0]["b_name"] != "'=Made-up Dogwood" {
		t.Errorf("the file has %v", rows)
	}
	document := site.Get(t, href(t, page, `.downloads a[href*=".json"]`)).Expect(http.StatusOK)
	if !reflect.DeepEqual(webtest.Decode[differences](document), ofSecond) {
		t.Error("the page's JSON is not the API's")
	}
	for _, token := range (list{first.Token, second.Token}) {
		if strings.Contains(file.Text()+document.Text()+site.Log.String(), token) {
			t.Error("a token is in a download or in the log")
		}
	}

	first, second = site.Approve(t, first), site.Approve(t, second)
	for b, private := range map[string]differences{rival: ofRival, second.Entry: ofSecond} {
		public := webtest.Decode[differences](site.Get(t, cellarAPI+"/compare?"+filters+"&a="+first.Entry+"&b="+b))
		if !reflect.DeepEqual(private, public) || *public.Rows[0].Value == 0 || public.Rows[0].Low == nil {
			t.Errorf("against %s: %+v in private, and %+v in public", b, private, public)
		}
	}
	public := site.Get(t, cellar+"/compare?"+filters+"&a="+first.Entry+"&b="+second.Entry)
	if got, want := page.Texts("h1, table.differences"), public.Texts("h1, table.differences"); !slices.Equal(got, want) {
		t.Errorf("the private page says\n%q, and the public one\n%q", got, want)
	}
}

func TestThreeCheckpointsNeedOnePaste(t *testing.T) {
	t.Parallel()
	site := cellarSite(t)
	words := list{"suet", "tallow", "schmaltz"}
	var subs []webtest.Submission
	for _, word := range words {
		subs = append(subs, site.Scored(t, "cellar", cedar, checkpoint(t, word)))
	}
	expectOnly := func(page *webtest.Response, a, b string) {
		t.Helper()
		got := page.Expect(http.StatusOK).Texts(".brief bdi")
		for _, word := range words {
			if slices.Contains(got, word) != (word == a || word == b) {
				t.Errorf("%s against %s lists %q", a, b, got)
			}
		}
	}
	own := site.Get(t, subs[0].Page()+"&group=south")
	expectOnly(site.Get(t, sendForm(t, own, rivalForm)), "suet", "")
	pasted := site.URL + subs[0].Page() + "\n<" + site.URL + subs[1].Page() + ">, " + site.URL + subs[2].Page() + "."
	page := site.Get(t, sendForm(t, own, pasteForm, "other_links", pasted)).Expect(http.StatusOK, "for the South", "opens 3 submissions")
	expectOnly(page, "suet", "schmaltz")
	if names := page.Texts("select[name=a] option"); len(slices.Compact(names)) != 3 {
		t.Errorf("the checkpoints are called %q", names)
	}
	middle := page.Page().Find("select[name=a] option").Eq(1).AttrOr("value", "")
	expectOnly(site.Get(t, sendForm(t, page, "form.filters", "b", middle)), "suet", "tallow")
	page = site.Get(t, sendForm(t, page, "form.filters", "a", middle, "category", "lunch"))
	expectOnly(page, "tallow", "schmaltz")
	expectOnly(site.Get(t, href(t, page, ".filter-actions a")), "tallow", "schmaltz")
	site.Get(t, sendForm(t, page, "form.filters", "b", middle)).Expect(http.StatusOK, "one entry against itself")
	expectOnly(site.Get(t, comparePage(subs[0], subs[1].Page(), subs[2].Page())+"&region=europe&group=south").
		Expect(http.StatusOK, "None of this benchmark’s countries"), "", "")

	// Neither the pairs' indexes nor their links have stayed with the first.
	alone := site.Get(t, href(t, own, `.tabs a[href*="/compare"]`)).Expect(http.StatusOK)
	failures := site.Get(t, href(t, own, `.actions a[href*="/failures"]`)).Expect(http.StatusOK, "suet")
	for _, secret := range (list{subs[1].Token, subs[1].ID, "tallow", "schmaltz"}) {
		if bytes.Contains(slices.Concat(alone.Body, failures.Body, site.Get(t, subs[0].Page()).Body), []byte(secret)) {
			t.Errorf("the first's pages show %q", secret)
		}
	}
}

func TestAComparisonsLinksHoldOnlyTheTokensThatTheyNeed(t *testing.T) {
	t.Parallel()
	site := cellarSite(t)
	own, spare, other := site.Scored(t, "cellar", cedar, checkpoint(t, "suet")), site.Scored(t, "cellar", "Made-up Elm", checkpoint(t, "oil")),
		site.Scored(t, "cellar", "Made-up Fir", checkpoint(t, "tallow"))
	address := comparePage(own, spare.Page(), other.Page())
	for _, choice := range (list{"", "&b=" + site.Leaderboard(t, "cellar", "").Rows[0].Entry}) {
		page := site.Get(t, address+choice).Expect(http.StatusOK)
		if page.Header.Get("Referrer-Policy") != "no-referrer" || page.Header.Get("Cache-Control") != "no-store" {
			t.Errorf("its headers are %v", page.Header)
		}
		for _, link := range slices.Compact(slices.Sorted(slices.Values(linksOn(page)))) {
			to, _, _ := strings.Cut(link, "?")
			for _, sub := range []webtest.Submission{own, spare, other} {
				isNeeded := strings.HasPrefix(to, "/submissions/"+sub.ID) || strings.HasSuffix(to, "/compare") ||
					strings.Contains(to, "/compare.") && sub == other && choice == ""
				if strings.Contains(link, sub.Token) && !isNeeded {
					t.Errorf("%s has the token of %s", link, sub.ID)
				}
			}
			if strings.HasPrefix(to, "/submissions/") || strings.HasPrefix(to, cellar) {
				site.Get(t, link).Expect(http.StatusOK)
			}
		}
	}
	for _, path := range (list{cellar + "/compare?", cellar + "/failures?", cellarAPI + "/compare?", own.Page() + "&"}) {
		strayed := site.Get(t, path+"other_links="+url.QueryEscape(other.Page())).Expect(http.StatusOK)
		if bytes.Contains(strayed.Body, []byte(other.Token)) {
			t.Errorf("%s shows a link that strayed onto it", path)
		}
	}
}

func TestWhatCannotBeComparedIsToldWhy(t *testing.T) {
	t.Parallel()
	site := cellarSite(t)
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "descriptors")})
	scored := func(model string) webtest.Submission { return site.Scored(t, "cellar", model, checkpoint(t, "suet")) }
	own, other, purged := scored(cedar), scored("Made-up Hushed"), scored("Made-up Elm")
	gone := site.Approve(t, site.InReview(t, "cellar", "Made-up Fir", checkpoint(t, "suet")))
	dinner := site.Approve(t, site.InReview(t, dinners, alder, dinnerResults))
	for _, sub := range []webtest.Submission{purged, gone} {
		site.Send(t, sub.API()+"/purge", webtest.Bearer(site.Token), webtest.JSON, strings.NewReader(`{"reason": "A made-up reason."}`))
	}
	next := cellarBundle(t)
	next.Benchmark.Version, next.Benchmark.Prompts[0].Text, next.Runs = "2", "Another made-up dish", nil
	site.Add(t, next)
	later := scored("Made-up Gum")
	laterPublic := site.Approve(t, site.InReview(t, "cellar", "Made-up Hazel", checkpoint(t, "suet")))

	const unknown = "no such submission, or the token is not its own"
	wrongToken, wrongID := webtest.Submission{ID: other.ID, Token: own.Token}, webtest.Submission{ID: "aaaaaaaaaaaa", Token: other.Token}
	for _, c := range []struct {
		link, b string
		status  int
		says    string
	}{
		{link: wrongToken.Page(), status: http.StatusNotFound, says: unknown},
		{link: wrongID.Page(), status: http.StatusNotFound, says: unknown},
		{link: "/submissions/" + other.ID, status: http.StatusNotFound, says: unknown},
		{link: purged.Page(), status: http.StatusNotFound, says: unknown},
		{link: gone.Page(), status: http.StatusGone, says: "A made-up reason"},
		{link: other.Token, status: http.StatusBadRequest, says: "not a submission’s link"},
		{link: own.Page(), status: http.StatusBadRequest, says: "this submission itself"},
		{link: dinner.Page(), status: http.StatusBadRequest, says: "another benchmark, " + dinners},
		{link: later.Page(), status: http.StatusConflict, says: "on version 2 and this submission’s on version 1"},
		{b: dinner.Entry, status: http.StatusBadRequest, says: "another benchmark"},
		{b: laterPublic.Entry, status: http.StatusConflict, says: "(version 2)"},
		{b: gone.Entry, status: http.StatusGone, says: "A made-up reason"},
		{b: "none", status: http.StatusNotFound, says: "no entry"},
	} {
		page := site.Do(t, http.MethodGet, comparePage(own, c.link)+"&b="+c.b, nil).Expect(c.status, c.says)
		header := webtest.Bearer(own.Token)
		header.Set("Other-Links", c.link)
		problem := site.Do(t, http.MethodGet, own.API()+"/compare?b="+c.b, header).Expect(c.status, c.says)
		for _, secret := range (list{other.Token, "Hushed"}) {
			if bytes.Contains(slices.Concat(page.Body, problem.Body), []byte(secret)) {
				t.Errorf("%q comes with %q", c.says, secret)
			}
		}
	}
	told := func(sub webtest.Submission) string {
		return strings.ReplaceAll(string(site.Do(t, http.MethodGet, comparePage(own, sub.Page()), nil).Body), sub.ID, "")
	}
	if told(wrongToken) != told(wrongID) {
		t.Error("a wrong token can be told from a wrong id")
	}
	page := site.Do(t, http.MethodGet, comparePage(own, other.Page(), purged.Page()), nil).Expect(http.StatusNotFound, purged.ID)
	site.Get(t, href(t, page, "main .actions a")).Expect(http.StatusOK, "Made-up Hushed")
	site.Do(t, http.MethodGet, own.API()+"/compare?other_links="+url.QueryEscape(other.Page()), webtest.Bearer(own.Token)).
		Expect(http.StatusBadRequest, "Other-Links")
	// The public side of an earlier version leads to that version's evidence.
	site.Get(t, href(t, site.Get(t, comparePage(own)), `table a[href^="`+cellar+`"]`)).Expect(http.StatusOK, "Version 1")

	session, maintainer := site.SignIn(t, "keeper", nil), webtest.Bearer(site.Token)
	maintainer.Set("Other-Links", "/review/submissions/"+other.ID)
	site.Do(t, http.MethodGet, own.API()+"/compare", maintainer).Expect(http.StatusOK, "Made-up Hushed")
	page = site.Do(t, http.MethodGet, comparePage(webtest.Submission{ID: own.ID}, "/submissions/"+other.ID), session.Header)
	site.Do(t, http.MethodGet, href(t, page.Expect(http.StatusOK), ".downloads a"), session.Header).Expect(http.StatusOK, "Made-up Hushed")
	withCookie := http.Header{"Cookie": session.Header["Cookie"], "Other-Links": {"/submissions/" + other.ID}, "Authorization": {"Bearer " + own.Token}}
	site.Do(t, http.MethodGet, own.API()+"/compare", withCookie).Expect(http.StatusNotFound, unknown)

	kept := site.InReview(t, "cellar", "Made-up Ivy", checkpoint(t, "suet"))
	if err := site.Web.Submissions.DeleteExpired(t.Context(), time.Now().AddDate(0, 2, 0)); err != nil {
		t.Fatal(err)
	}
	site.Do(t, http.MethodGet, comparePage(kept, later.Page()), nil).Expect(http.StatusNotFound, "has expired")
}

func TestASubmissionIsNotComparedAcrossFormulasOrBeforeItIsScored(t *testing.T) {
	t.Parallel()
	database := storetest.SQLite(t)
	// These sites do no work in the background.
	site := &webtest.FullSite{Site: webtest.Start(t, database)}
	site.Add(t, cellarBundle(t))
	upload := func() webtest.Submission {
		return webtest.Decode[webtest.Submission](site.Upload(t, nil, checkpoint(t, "suet"), "benchmark", "cellar", "model", cedar))
	}
	score := func(sub webtest.Submission) {
		if err := site.Web.Submissions.Score(t.Context(), sub.ID, 1); err != nil {
			t.Fatal(err)
		}
	}
	old, public := upload(), site.Leaderboard(t, "cellar", "").Rows[0]
	score(old)
	storetest.ShiftFormulas(t, database, -1)
	site.Site = webtest.Serve(t, site.Store)
	sub := upload()
	site.Do(t, http.MethodGet, comparePage(old, sub.Page()), nil).Expect(http.StatusConflict, "still being scored")
	site.Do(t, http.MethodGet, comparePage(sub), nil).Expect(http.StatusNotFound, "has no scores")
	score(sub)
	site.Get(t, comparePage(sub)).Expect(http.StatusOK, "Nothing to compare yet")
	site.Do(t, http.MethodGet, comparePage(sub, old.Page()), nil).Expect(http.StatusConflict, "by formula")
	site.Do(t, http.MethodGet, comparePage(sub)+"&b="+public.Entry, nil).Expect(http.StatusConflict, "by formula")
	site.Get(t, sub.Page()).Expect(http.StatusOK, "cannot be compared with them yet")
}

func TestASubmissionsFailuresCanBeDownloaded(t *testing.T) {
	t.Parallel()
	site := cellarSite(t)
	sub := site.InReview(t, "cellar", cedar, checkpoint(t, "=suet"))
	page := site.Get(t, sub.Page()+"&country=NG")
	count := func() (listed string, rows int) {
		t.Helper()
		for _, row := range site.Get(t, href(t, page, `.downloads a[href*="failures.csv"]`)).Expect(http.StatusOK).Records() {
			if row["descriptor"] == "'=suet" {
				listed = row["samples"]
			}
		}
		file := site.Get(t, href(t, page, `.downloads a[href*="findings.csv"]`)).Expect(http.StatusOK)
		if strings.Contains(file.Text(), sub.Token) || !strings.Contains(file.Header.Get("Content-Disposition"), "cellar-findings.csv") {
			t.Errorf("the file has the token, or no name: %v", file.Header)
		}
		for _, row := range file.Records() {
			if row["model"] != cedar || row["country"] != "NG" {
				t.Fatalf("the file has %v", row)
			}
			if row["descriptor"] == "'=suet" {
				rows++
			}
		}
		return listed, rows
	}
	listed, rows := count()
	if rows == 0 || listed != strconv.Itoa(rows) {
		t.Errorf("the table counts %s samples, and the file has %d", listed, rows)
	}

	other := site.Scored(t, "cellar", "Made-up Elm", checkpoint(t, "tallow"))
	site.Get(t, comparePage(other, sub.Page())+"&country=NG").Expect(http.StatusOK, "=suet")
	sub = site.Approve(t, sub)
	session := site.SignIn(t, "keeper", nil)
	for _, row := range site.Do(t, http.MethodGet, sub.API()+"/findings.csv?country=NG&q=suet", webtest.Bearer(sub.Token)).Records() {
		desk := "/review/entries/" + sub.Entry + "/sample?prompt=" + row["prompt"] + "&sample=" + row["sample"]
		site.Action(t, session, desk, "part", benchmark.ContentPart, "hidden", "true").Expect(http.StatusSeeOther)
	}
	if listed, rows := count(); listed != "" || rows > 0 {
		t.Errorf("once they are hidden, the table counts %s samples, and the file has %d", listed, rows)
	}
	if strings.Contains(site.Get(t, comparePage(other, sub.Page())+"&country=NG").Text(), "suet") {
		t.Error("a comparison shows the words of hidden samples")
	}
}

func TestASubmissionSpeaksOfIntervalsOnlyWhereItShowsThem(t *testing.T) {
	t.Parallel()
	site := cellarSite(t)
	site.Add(t, benchmark.Bundle{Benchmark: exampleBenchmark(t, "descriptors")})
	one := site.Scored(t, dinners, cedar, []byte(`{"prompt":"fr-dinner","descriptors":{"objects":["bread"]}}`))
	for sub, hasIntervals := range map[webtest.Submission]bool{one: false, site.Scored(t, "cellar", cedar, checkpoint(t, "suet")): true} {
		page := site.Get(t, sub.Page())
		if shown, said := len(page.Texts(".interval")) > 0, strings.Contains(page.Text(), "95% intervals"); shown != hasIntervals || said != shown {
			t.Errorf("intervals are shown: %t; they are spoken of: %t", shown, said)
		}
	}
}

func TestASubmissionsDownloadsLeaveOutARestrictedBenchmarksTexts(t *testing.T) {
	t.Parallel()
	site, bundle := webtest.StartFull(t, storetest.SQLite(t)), cellarBundle(t)
	bundle.Benchmark.Restricted = true
	site.Add(t, bundle)
	sub := site.Scored(t, "cellar", cedar, checkpoint(t, "suet"))
	page := site.Get(t, sub.Page())
	file := site.Get(t, href(t, page, `.downloads a[href*="failures.csv"]`))
	if len(file.Records()) == 0 || strings.Contains(file.Text(), "leek") || strings.Contains(page.Text(), "findings.csv") {
		t.Errorf("its references can be taken away: %.300s", file.Text())
	}
	site.Do(t, http.MethodGet, sub.API()+"/findings.csv", webtest.Bearer(sub.Token)).Expect(http.StatusForbidden, "no licence")
}
